#pragma once

#include "ui/panel/OutputPage.h"
#include "ui/sessions/SessionStatus.h"
#include "ui/window/Command.h"

class QSplitter;

namespace systole {

class BottomPanel;
class Highlighter;

/// Creates a session's bottom panel when it is first needed, shows and hides it, and runs the commands for
/// it.
class PanelController : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SessionConnection &session;
        const SessionStatus &status;
        Highlighter &highlighter;
        QSplitter &splitter; ///< Holds the chat, and gets the panel below it.
        QByteArray &splitterState;
    };

    explicit PanelController(const Parts &parts);

    void apply(const Event &event);
    /// Returns nullopt for a command that is not the panel's.
    std::optional<bool> canRun(SessionCommand command) const;
    /// Returns false for a command that is not the panel's. Find is the panel's while the panel has the
    /// focus.
    bool run(SessionCommand command);

    void openPlace(const FilePlace &place);
    void openOutput(const OutputSource &source);
    void openJob(const QString &id);
    /// Shows the chat again if the panel covers it.
    void restore() const;
    bool isShown() const;
    QString runningProgram() const;

signals:
    /// Emitted when the panel is shown or hidden, or when its tabs change.
    void changed();
    /// Emitted when the focus should go back to the composer.
    void left();
    void warned(const QString &text);
    void attachmentMade(const QString &name, const QString &text);
    void editorRequested(const QString &path, int line);

private:
    BottomPanel &shownPanel();
    PanelPage *page() const;
    Place place() const;
    void hide();
    void toggleMaximized();
    void pickFile();
    void pickJob();
    bool runFind(SessionCommand command);

    Parts m_parts;
    BottomPanel *m_panel = nullptr;
    QList<BackgroundJob> m_jobs;
};

} // namespace systole
