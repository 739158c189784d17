#include "core/tools/CallGate.h"

#include "core/base/Paths.h"
#include "core/permissions/CommandAction.h"

#include <QDir>
#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Action withWishesOf(const HookOutcome &hooks, Action action)
{
    action.hookWish = hooks.objections.isEmpty() ? hooks.permission : Permission::Deny;
    action.projectHookAllows = hooks.projectAllows;
    return action;
}

QHash<QString, QString> parametersOf(const ToolCall &call)
{
    QHash<QString, QString> parameters;
    for (auto member = call.input.begin(); member != call.input.end(); ++member)
        parameters.insert(member.key(), member->toVariant().toString());
    return parameters;
}

/// What a command has written to its /tmp is not in the user's.
QString pathMeant(const Invocation &invocation, const ToolEnvironment &environment)
{
    const auto exists = [&](const QString &path) {
        return environment.workspace.status(path).kind != FileStatus::Kind::Missing;
    };
    const QString named = environment.workspace.absolute(invocation.path);
    const QString commands = environment.policy.hostPath(named);
    return commands != named && exists(commands) && !exists(named) ? commands : named;
}

} // namespace

QFuture<Result<Clearance>> CallGate::clear(const ToolCall &call, const Invocation &invocation,
                                           const ToolEnvironment &environment, const std::stop_token &stop,
                                           QObject *owner)
{
    auto *gate = new CallGate({call, invocation}, environment, stop, owner);
    gate->examine(environment.hooks.watchesTool(call.name) ? &CallGate::askPreToolUseHooks
                                                           : &CallGate::conclude);
    return gate->m_promise.future();
}

CallGate::CallGate(const Clearance &start, const ToolEnvironment &environment, std::stop_token stop,
                   QObject *owner)
    : QObject(owner)
    , m_clearance(start)
    , m_environment(environment)
    , m_stop(std::move(stop))
{
}

/// Resolves the call's path, or analyses its command.
void CallGate::examine(Step next)
{
    const Invocation &invocation = m_clearance.invocation;
    Action &action = m_clearance.action;
    action = {.tool = m_clearance.call.name,
              .kind = invocation.action,
              .parameters = parametersOf(m_clearance.call),
              .subject = invocation.ruleSubject.isEmpty() ? invocation.subject : invocation.ruleSubject,
              .claimsReadOnly = invocation.claimsReadOnly,
              .folder = m_environment.folder(),
              .reach = invocation.reach,
              .wantsSecrets = invocation.wantsSecrets};
    if (action.kind == Action::Kind::Command) {
        whenFinished(QtConcurrent::run(&m_environment.pool, examineCommand, action, invocation.command,
                                       action.folder, m_environment.policy,
                                       std::cref<WorkspaceView>(m_environment.workspace),
                                       std::ref(m_environment.confiner)),
                     this, [this, next](const Action &examined) {
                         m_clearance.action = examined;
                         examineDeletions(next);
                     });
        return;
    }

    if (action.kind == Action::Kind::Read || action.kind == Action::Kind::Edit) {
        const QString absolute = pathMeant(invocation, m_environment);
        const auto resolved = m_environment.workspace.resolve(absolute);
        if (!resolved) {
            finish(fail(resolved));
            return;
        }
        action.namedPath = QDir::cleanPath(absolute);
        action.realPath = *resolved;
    }
    (this->*next)();
}

/// Finds out whether what a command deletes could be brought back, so that one question can say it all.
void CallGate::examineDeletions(Step next)
{
    if (!deletesFiles(m_environment.policy, m_clearance.action)) {
        (this->*next)();
        return;
    }
    whenFinished(m_environment.checkpoints.run(&ChangeRecorder::checkpoint), this,
                 [this, next](const ScanResult &checkpoint) {
                     m_clearance.action.uncovered = checkpoint.uncovered;
                     m_clearance.action.uncovered.removeIf(
                         [](const QString &path) { return !QFileInfo::exists(path); });
                     if (checkpoint.failure)
                         m_clearance.action.checkpointProblem = checkpoint.failure->message;
                     (this->*next)();
                 });
}

void CallGate::askHooks(HookEvent event, Step next)
{
    const HookCall occasion =
        HookCall::beforeTool(event, m_clearance.call, m_clearance.action).by(m_environment.agent);
    whenFinished(m_environment.hooks.run(occasion, m_stop), this, [this, next](const HookOutcome &outcome) {
        m_clearance.hooks += outcome;
        if (!outcome.updatedInput) {
            (this->*next)();
            return;
        }
        // Changed input starts again at the chain's first step.
        m_clearance.call.input = *outcome.updatedInput;
        const auto invocation = m_environment.registry.prepare(m_clearance.call);
        if (!invocation) {
            finish(
                fail(ErrorKind::InvalidInput, u"A hook changed the input. "_s + invocation.error().message));
            return;
        }
        m_clearance.invocation = *invocation;
        examine(next);
    });
}

void CallGate::askPreToolUseHooks()
{
    if (const Verdict verdict = judgeWith(m_environment.policy);
        verdict.outcome == Permission::Deny && !verdict.nobodyToAsk)
        conclude();
    else
        askHooks(HookEvent::PreToolUse, &CallGate::askPermissionHooks);
}

void CallGate::askPermissionHooks()
{
    Policy asking = m_environment.policy;
    asking.canAsk = true;
    if (judgeWith(asking).outcome == Permission::Ask && !m_clearance.hooks.stop)
        askHooks(HookEvent::PermissionRequest, &CallGate::conclude);
    else
        conclude();
}

void CallGate::conclude()
{
    m_clearance.action = withWishesOf(m_clearance.hooks, m_clearance.action);
    m_clearance.verdict = judge(m_environment.policy, m_clearance.action);
    const auto readable = checkEditIsNoRead();
    finish(readable ? Result<Clearance>(m_clearance) : fail(readable));
}

Verdict CallGate::judgeWith(const Policy &policy) const
{
    return judge(policy, withWishesOf(m_clearance.hooks, m_clearance.action));
}

/// Whether an edit matches would tell the model what a file holds. So a file that may not be read unasked
/// must have been read, with approval, before it is edited.
Result<void> CallGate::checkEditIsNoRead() const
{
    const Action &edit = m_clearance.action;
    const Permission outcome = m_clearance.verdict.outcome;
    if (edit.kind != Action::Kind::Edit || outcome == Permission::Deny
        || (outcome == Permission::Allow && !m_environment.policy.isSecret(edit.realPath))
        || m_environment.seenFiles.contains(edit.realPath)
        || m_environment.workspace.status(edit.realPath).kind == FileStatus::Kind::Missing
        || mayReadUnasked(m_environment.policy, edit.realPath))
        return {};
    return fail(ErrorKind::InvalidInput,
                u"Reading this file needs the user's approval. Read it before you change it."_s);
}

void CallGate::finish(const Result<Clearance> &result)
{
    m_promise.fulfil(result);
    deleteLater();
}

} // namespace systole
