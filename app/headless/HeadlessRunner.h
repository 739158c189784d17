#pragma once

#include "app/CommandLine.h"
#include "app/headless/JsonLines.h"
#include "core/session/Backend.h"

namespace systole {

/// `systole -p`: one prompt in, and a session's events out as text or JSON.
class HeadlessRunner : public QObject
{
    Q_OBJECT

public:
    HeadlessRunner(Backend &backend, const CommandLine &commandLine);

    void start();
    void handleSignal(int number);

signals:
    void finished(int exitCode);

private:
    void findKey(const SessionPlan &plan);
    void run(const SessionPlan &plan, KeySource keySource);
    void handle(const Event &event);
    void noteProgress(const Event &event) const;
    void printLines(const Event &event);
    void printOpening();
    void conclude();
    void print(const QByteArray &line);
    void giveUp(const QString &reason);

    Backend &m_backend;
    CommandLine m_commandLine;
    QString m_root;
    std::unique_ptr<QueryEngine> m_engine;
    std::optional<JsonLines> m_json;
    std::optional<std::pair<Project, KeySource>> m_opening; ///< Until its line is printed.
    QList<McpStatus> m_servers;
    RunSummary m_summary;
    bool m_interrupted = false;
};

} // namespace systole
