#include "tests/support/ToolFixture.h"

#include "core/store/Project.h"
#include "tests/support/Waiting.h"

using namespace Qt::StringLiterals;

namespace systole::testing {

ToolFixture::ToolFixture(const QByteArray &settings)
    : hooks(openProject(scratch.root(), scratch.locations(), {.flags = json(settings)}).value().hooks, {},
            {workspace, shell, policy, runner, activity})
{
    QObject::connect(&approvals, &Approvals::eventEmitted,
                     [this](const ToolEvent &event) { m_events.append(event); });
    QObject::connect(&writer, &ProjectWriter::aboutToWrite, &runner, &GuardedRunner::allowWrite);
    pool.setMaxThreadCount(StreamingToolExecutor::maxConcurrentCalls);
    setRules("{'defaultMode': 'acceptEdits', 'allow': ['Bash']}");
}

ToolFixture::~ToolFixture()
{
    m_executor.reset();
    approvals.disconnect();
    pool.waitForDone();
}

void ToolFixture::setRules(const QByteArray &permissions)
{
    setSettings({{u"permissions"_s, json(permissions)}});
}

CheckedCall ToolFixture::checkPermission(const ToolCall &call)
{
    QObject owner;
    return waitFor(PermissionCheck::run(
                       call, registry.prepare(call, ToolRegistry::UnknownArguments::Ignore).value(),
                       environment(), {}, &owner))
        .value();
}

void ToolFixture::setSettings(const QJsonObject &settings)
{
    policy = openProject(scratch.root(), scratch.locations(), {.flags = settings}).value().policy;
    policy.privateTmp = sandbox.privateTmp();
    checkpoints.run(&ChangeRecorder::setFolders, policy.workFolders);
    policy.readableFolders.append(scratch.path(u"../home/output"_s));
}

StreamingToolExecutor &ToolFixture::stream(const QList<ToolCall> &calls)
{
    m_events.clear();
    m_results.clear();
    m_finished = false;
    m_executor = std::make_unique<StreamingToolExecutor>(environment());
    QObject::connect(m_executor.get(), &StreamingToolExecutor::eventEmitted,
                     [this](const ToolEvent &event) { m_events.append(event); });
    QObject::connect(m_executor.get(), &StreamingToolExecutor::yielded,
                     [this](const Message &message) { m_results.append(*message.result()); });
    QObject::connect(m_executor.get(), &StreamingToolExecutor::finished, [this] { m_finished = true; });
    for (const ToolCall &call : calls)
        m_executor->add(call);
    return *m_executor;
}

QList<ToolResult> ToolFixture::finish()
{
    waitUntil([this] { return m_finished; });
    return m_results;
}

QList<ToolResult> ToolFixture::run(const QList<ToolCall> &calls)
{
    begin(calls);
    return finish();
}

void ToolFixture::decide(const Answer &answer)
{
    if (const auto decision = approvals.decide(answer); !decision)
        qFatal("%s", qPrintable(decision.error().message));
}

ApprovalRequest ToolFixture::nextQuestion()
{
    waitUntil([this] { return eventsOf<ApprovalRequested>().size() > eventsOf<ApprovalClosed>().size(); });
    return eventsOf<ApprovalRequested>().last().request;
}

} // namespace systole::testing
