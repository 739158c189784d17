#pragma once

#include "core/calls/Approvals.h"
#include "core/calls/StreamingToolExecutor.h"
#include "core/checkpoints/ProjectWriter.h"
#include "core/draft/DraftWorkspace.h"
#include "core/protocol/Event.h"
#include "core/tools/BuiltInTools.h"
#include "core/trial/Trials.h"
#include "core/workspace/DiskWorkspace.h"
#include "tests/support/Calls.h"
#include "tests/support/FakeClock.h"
#include "tests/support/Scratch.h"

namespace systole::testing {

/// Returns the events of type `Data`.
template <typename Data, typename Variant>
QList<Data> only(const QList<Variant> &events)
{
    QList<Data> found;
    for (const Variant &event : events) {
        if (const auto *data = std::get_if<Data>(&event))
            found.append(*data);
    }
    return found;
}

/// Runs the real tools in a scratch project. Edits and commands are allowed until setRules() is called.
class ToolFixture
{
public:
    /// `settings` is the JSON of a settings file, with single quotes. It supplies the hooks.
    explicit ToolFixture(const QByteArray &settings = "{}");
    ~ToolFixture();

    /// Replaces the rules. `permissions` is that section of a settings file, as JSON with single quotes.
    void setRules(const QByteArray &permissions);
    /// Replaces all settings except the hooks.
    void setSettings(const QJsonObject &settings);

    /// Runs the permission checks on a call, without running the call.
    CheckedCall checkPermission(const ToolCall &call);

    ToolEnvironment environment()
    {
        return {registry, workspace, shell, seenFiles, policy,    sandbox, checkpoints, runner,
                hooks,    pool,      clock, activity,  approvals, writer,  trials};
    }

    /// Passes the calls to a new executor, as a streaming response would, and leaves the response open.
    StreamingToolExecutor &stream(const QList<ToolCall> &calls);
    /// Streams the calls and completes the response, without waiting for the results.
    void begin(const QList<ToolCall> &calls) { stream(calls).completeResponse(); }
    QList<ToolResult> finish();

    QList<ToolResult> run(const QList<ToolCall> &calls);
    ToolResult run(const ToolCall &call) { return run(QList{call}).first(); }

    /// Waits for a question that has not been answered yet.
    ApprovalRequest nextQuestion();
    /// Answers an open question. Aborts if Approvals rejects the answer.
    void decide(const Answer &answer);
    StreamingToolExecutor &executor() { return *m_executor; }

    template <typename Data>
    QList<Data> eventsOf() const
    {
        return only<Data>(m_events);
    }

    Scratch scratch;
    FakeClock clock;
    Activity activity;
    Approvals approvals;
    ToolRegistry registry = builtInTools();
    DraftWorkspace workspace{
        std::make_unique<DiskWorkspace>(scratch.root(), scratch.locations().undoJournals())};
    Shell shell{scratch.root(), scratch.path(QStringLiteral("../home/output")),
                [this](const QString &path) { return workspace.isFolder(path); }};
    SeenFiles seenFiles;
    UserFunctions functions;
    Policy policy;
    SessionSandbox sandbox{scratch.locations(),
                           scratch.root(),
                           QStringLiteral("session"),
                           {environmentFile(), scratch.path(QStringLiteral("../home/output"))}};
    Checkpoints checkpoints{{scratch.locations().snapshots(), scratch.locations().sessionFolder({}),
                             QStringLiteral("session"), scratch.root()},
                            true};
    QThreadPool pool;
    ProjectWriter writer{checkpoints};
    GuardedRunner runner{
        {workspace, shell, policy, sandbox, functions, checkpoints, pool, environmentFile()}};
    Trials trials{{workspace, policy, shell, activity, approvals, writer, pool}};
    HookRunner hooks;

private:
    QString environmentFile() const { return scratch.path(QStringLiteral("../home/environment.sh")); }

    std::unique_ptr<StreamingToolExecutor> m_executor;
    QList<ToolEvent> m_events;
    QList<ToolResult> m_results;
    bool m_finished = false;
};

} // namespace systole::testing
