#pragma once

#include "core/loop/QueryLoop.h"
#include "core/session/DeltaCoalescer.h"
#include "core/session/SessionSetup.h"

namespace systole {

/// All of a session that lives on its worker thread. QueryEngine is its face to the other threads.
class Session : public QObject
{
    Q_OBJECT

public:
    explicit Session(const SessionSetup &setup);
    ~Session() override;

    /// Reports what the user should know before the first prompt.
    void open();

    QueryLoop &loop() { return *m_loop; }
    void submit(const QString &prompt, Delivery delivery);
    void setModel(const QString &id) { m_setup.project.settings.model = id; }
    void setMode(PermissionMode mode) { m_policy.mode = mode; }

signals:
    void happened(const systole::Event &event);

private:
    QueryDeps makeDeps();
    QueryConfig currentConfig() const;
    QFuture<Briefing> brief(bool isFirst);
    QList<Message> gatherNews();
    void reportBranch();
    void report(const EventData &data);

    SessionSetup m_setup;
    SystemClock m_clock;
    Policy m_policy;
    ToolRegistry m_tools;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<ModelClient> m_model;
    SeenFiles m_seenFiles;
    Transcript m_transcript;
    Shell m_shell;
    QThreadPool m_pool;
    DeltaCoalescer m_coalescer;
    std::unique_ptr<QueryLoop> m_loop;
};

} // namespace systole
