#include "tests/support/ToolBench.h"

#include "core/session/Project.h"
#include "tests/support/Waiting.h"

using namespace Qt::StringLiterals;

namespace systole::testing {

ToolBench::ToolBench(const QByteArray &settings)
    : hooks(openProject(scratch.root(), scratch.locations(), {.flags = json(settings)}).value().hooks,
            {.environmentFile = environmentFile()}, {workspace, shell, policy, confiner, checkpoints, pool})
{
    pool.setMaxThreadCount(StreamingToolExecutor::maxConcurrentCalls);
    setRules("{'defaultMode': 'acceptEdits', 'allow': ['Bash']}");
}

ToolBench::~ToolBench()
{
    m_executor.reset();
    pool.waitForDone();
}

void ToolBench::setRules(const QByteArray &permissions)
{
    setSettings({{u"permissions"_s, json(permissions)}});
}

Clearance ToolBench::clear(const ToolCall &call)
{
    QObject owner;
    return waitFor(CallGate::clear(call, registry.prepare(call).value(), environment(), {}, &owner)).value();
}

void ToolBench::setSettings(const QJsonObject &settings)
{
    policy = openProject(scratch.root(), scratch.locations(), {.flags = settings}).value().policy;
    policy.privateTmp = confiner.privateTmp();
    checkpoints.run(&ChangeRecorder::setFolders, policy.workFolders);
    policy.readableFolders.append(scratch.path(u"../home/output"_s));
}

StreamingToolExecutor &ToolBench::stream(const QList<ToolCall> &calls)
{
    m_events.clear();
    m_results.clear();
    m_finished = false;
    m_executor = std::make_unique<StreamingToolExecutor>(environment());
    QObject::connect(m_executor.get(), &StreamingToolExecutor::reported,
                     [this](const ToolEvent &event) { m_events.append(event); });
    QObject::connect(m_executor.get(), &StreamingToolExecutor::yielded,
                     [this](const Message &message) { m_results.append(*message.result()); });
    QObject::connect(m_executor.get(), &StreamingToolExecutor::finished, [this] { m_finished = true; });
    for (const ToolCall &call : calls)
        m_executor->add(call);
    return *m_executor;
}

QList<ToolResult> ToolBench::finish()
{
    waitUntil([this] { return m_finished; });
    return m_results;
}

QList<ToolResult> ToolBench::run(const QList<ToolCall> &calls)
{
    begin(calls);
    return finish();
}

ApprovalRequest ToolBench::nextQuestion()
{
    waitUntil([this] { return eventsOf<ApprovalRequested>().size() > eventsOf<ApprovalClosed>().size(); });
    return eventsOf<ApprovalRequested>().last().request;
}

} // namespace systole::testing
