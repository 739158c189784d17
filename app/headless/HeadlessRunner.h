#pragma once

#include "app/CommandLine.h"
#include "app/SystemBackend.h"
#include "app/headless/JsonLines.h"

namespace systole {

/// Runs `systole -p`: sends one prompt to a session and prints the session's events as text or JSON.
class HeadlessRunner : public QObject
{
    Q_OBJECT

public:
    HeadlessRunner(SystemBackend &backend, const CommandLine &commandLine);

    void start();
    /// Handles a Unix signal. The first SIGINT stops the turn, if the session has started. Any other signal
    /// emits finished() at once.
    void handleSignal(int number);

signals:
    void finished(int exitCode);

private:
    void findKey(const SessionPlan &plan);
    void run(const SessionPlan &plan, KeySource keySource);
    void rejectGuiOnlyCommand(const Result<Submitted> &submitted);
    void handle(const Event &event);
    void noteProgress(const Event &event) const;
    void printLines(const Event &event);
    void printInitLine();
    void conclude();
    void print(const QByteArray &line);
    void exitWithError(const QString &reason);

    SystemBackend &m_backend;
    CommandLine m_commandLine;
    QString m_root;
    std::unique_ptr<SessionConnection> m_session;
    std::optional<JsonLines> m_json;
    /// The data for the "init" line of stream-json output. It is reset once that line is printed.
    std::optional<std::pair<Project, KeySource>> m_pendingInit;
    QList<McpStatus> m_servers;
    RunSummary m_summary;
    bool m_interrupted = false;
};

} // namespace systole
