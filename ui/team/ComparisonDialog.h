#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/widgets/FramedDialog.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class AttemptColumn;
class DiffView;
class Highlighter;

/// Shows a session's attempts side by side, and lets the user pick one or take files from several.
class ComparisonDialog : public FramedDialog
{
    Q_OBJECT

public:
    ComparisonDialog(SessionConnection &session, const QString &root, const QList<TeammateStatus> &attempts,
                     Highlighter &highlighter, QWidget *parent);

    /// `attempts` are the same that the dialog was created with, in their present state.
    void present(const QList<TeammateStatus> &attempts);

signals:
    void decided(const systole::request::TakeAttempts &wanted);
    void chatRequested(const QString &name);

private:
    void connectColumn(AttemptColumn *attempt);
    void loadChanges(AttemptColumn *attempt);
    /// Returns the checked files and, if `picked` is set, that attempt's other files and its conversation.
    request::TakeAttempts choice(const AttemptColumn *picked) const;
    void decide(const request::TakeAttempts &wanted);
    void refreshButtons();

    SessionConnection &m_session;
    QString m_root;
    QList<AttemptColumn *> m_columns;
    QSet<const AttemptColumn *> m_loaded;
    SpanLabel *m_caption;
    DiffView *m_diff;
    Button *m_discard;
    Button *m_take = nullptr;
    bool m_showsFile = false;
};

} // namespace systole
