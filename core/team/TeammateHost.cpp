#include "core/team/TeammateHost.h"

#include "core/calls/StreamingToolExecutor.h"
#include "core/draft/DraftDiff.h"
#include "core/platform/Files.h"
#include "core/tools/DraftDiffTool.h"

namespace systole {
namespace {

constexpr qint64 maxExportsBytes = 1 << 20;

} // namespace

TeammateHost::TeammateHost(const Lead &lead, const QString &name)
    : m_lead(lead)
    , m_draft(lead.draftOf(name))
    , m_sandbox(lead.locations, m_draft.root, newId(),
                {lead.agent.outputFolder, lead.agent.tools.runner.environmentFile()})
    , m_workspace(lead.makeWorkspace())
    , m_shell(m_draft.root, lead.agent.outputFolder,
              [this](const QString &path) { return m_workspace.isFolder(path); })
    , m_checkpoints({lead.locations.snapshots(), lead.teamFolder(), name, m_draft.root}, false)
    , m_writer(m_checkpoints)
    , m_runner({m_workspace, m_shell, m_policy, m_sandbox, m_functions, m_checkpoints, m_pool,
                lead.agent.tools.runner.environmentFile()})
    , m_hooks(lead.agent.tools.hooks, {m_workspace, m_shell, m_policy, m_runner, lead.agent.tools.activity})
    , m_registry(lead.agent.tools.registry)
{
    updatePolicy();
    m_pool.setMaxThreadCount(StreamingToolExecutor::maxConcurrentCalls);
    m_shell.variables() = lead.agent.tools.shell.variables();
    m_registry.replace(std::make_shared<DraftDiffTool>(
        std::bind_front(diffOfDraft, std::ref(m_workspace), std::ref(m_checkpoints))));
}

AgentConversation::Parts TeammateHost::parts()
{
    const AgentConversation::Parts &agent = m_lead.agent;
    const ToolEnvironment &lead = agent.tools;
    return {agent.sessionFolder,
            agent.makeModelClient,
            {m_registry, m_workspace, m_shell, lead.seenFiles, m_policy, m_sandbox, m_checkpoints, m_runner,
             m_hooks, m_pool, lead.clock, lead.activity, lead.approvals, m_writer, lead.trials,
             lead.classify},
            agent.transcript,
            agent.instructions,
            agent.skills,
            agent.outputFolder};
}

QFuture<Result<void>> TeammateHost::mount()
{
    return m_checkpoints.run([this, exports = m_lead.agent.tools.sandbox.environmentFile()](
                                 ChangeRecorder &recorder) -> Result<void> {
        auto draft = Draft::open(m_draft);
        const auto overlay = draft ? m_sandbox.mountOverlay((*draft)->layers()) : fail(draft);
        if (!overlay)
            return fail(overlay);
        (*draft)->setOverlay(*overlay);
        m_workspace.setDraft(std::move(*draft), recorder);
        recorder.checkpoint();
        // These are the variables that the project's SessionStart hooks have exported.
        const QByteArray variables = readRegularFile(exports, maxExportsBytes).value_or(QByteArray());
        return variables.isEmpty() ? Result<void>() : saveFile(m_sandbox.environmentFile(), variables);
    });
}

QFuture<bool> TeammateHost::noteChanges()
{
    return m_checkpoints.run([](ChangeRecorder &recorder) {
        recorder.noteDraftChanges();
        return true;
    });
}

QFuture<bool> TeammateHost::unmount()
{
    m_shell.killAll();
    return m_checkpoints.run([this](ChangeRecorder &recorder) {
        if (const OverlayPtr overlay = m_workspace.overlay())
            overlay->endProcesses();
        recorder.noteDraftChanges();
        m_workspace.setDraft(nullptr, recorder);
        return true;
    });
}

void TeammateHost::updatePolicy()
{
    const Policy &lead = m_lead.agent.tools.policy;
    m_policy = lead;
    m_policy.mode = PermissionMode::Draft;
    m_policy.canAsk = lead.mayAsk();
    m_policy.privateTmp = m_sandbox.privateTmp();
    m_policy.sandbox.enabled = true; // Without the sandbox, a command would write to the real files.
}

} // namespace systole
