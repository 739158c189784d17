#pragma once

#include "ui/panel/PanelPage.h"

namespace systole {

class TerminalView;

/// A terminal's tab. The shell starts once the page has its size.
class TerminalPage : public PanelPage
{
    Q_OBJECT

public:
    /// `expected` is the place in which the session will most likely start the shell.
    TerminalPage(SessionConnection &session, Place expected);
    /// Shows a terminal that is open already.
    TerminalPage(SessionConnection &session, const TerminalInfo &terminal);
    Place place() const { return m_place; }
    bool hasEnded() const { return m_hasEnded; }
    void hangUp();

    Label label() const override;
    void apply(const Event &event) override;
    QString runningProgram() const override { return m_program; }
    void sendSelectionToChat() override;

protected:
    void showEvent(QShowEvent *event) override;

private:
    TerminalPage(SessionConnection &session, Place expected, TerminalView *view);

    void start();
    void adopt(const Result<TerminalInfo> &opened);
    void send(const TerminalInput &input);
    void end(const QString &notice);

    TerminalView *m_terminal;
    Place m_place;
    QString m_id; ///< Empty until the shell runs.
    QList<TerminalInput> m_typedAhead;
    QString m_program;
    bool m_hasStarted = false;
    bool m_hasEnded = false;
};

} // namespace systole
