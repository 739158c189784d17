#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/protocol/Event.h"
#include "core/protocol/Request.h"
#include "core/store/WaitingReportsFile.h"
#include "core/terminal/Terminal.h"
#include "core/terminal/UserPrograms.h"

#include <map>

namespace systole {

/// Runs what the user starts in the window: terminals, and the commands that are typed after "!". They run in
/// the draft if there is one. The model sees the output of those commands, and nothing of the terminals.
class UserShell : public QObject
{
    Q_OBJECT

public:
    UserShell(const ToolEnvironment &tools, const QString &outputFolder, const QString &sessionFolder);
    ~UserShell() override;

    Result<TerminalInfo> openTerminal(const request::OpenTerminal &wanted);
    Result<void> sendToTerminal(const QString &id, const TerminalInput &input);
    void closeTerminal(const QString &id);
    /// Returns a program that runs, or is suspended, in a terminal in the draft. Empty if there is none.
    QString programInDraft() const;

    /// Starts `command`. The future finishes once the command runs.
    QFuture<Result<void>> run(const QString &command);
    void stopCommands();
    /// Returns and clears the messages that tell the model about the commands that have ended.
    QList<Message> takeReports();
    /// Takes up the reports that had not reached the transcript when the session was last open.
    void restoreReports();
    /// Ends all terminals and commands at once.
    void close();

signals:
    void eventEmitted(const systole::EventData &event);
    void reportAdded();
    /// Emitted before a program starts in the draft, which may from then on hold the user's work.
    void aboutToUseDraft();

private:
    struct OpenedTerminal {
        LaterPtr<Terminal> terminal;
        Place place = Place::Project;
        QString program;
    };

    Result<ProcessSpec> specFor(ProcessSpec spec);
    Result<void> start(const QString &command);
    void conclude(ShellJob *job, const QString &id, Place place);
    void scanDraftSoon();

    ToolEnvironment m_tools;
    QString m_outputFolder;
    UserPrograms m_programs;
    std::map<QString, OpenedTerminal> m_terminals;
    QTimer m_draftScan;
    std::stop_source m_stop;
    QList<Message> m_reports;
    WaitingReportsFile m_reportsFile;
};

} // namespace systole
