#include "core/calls/PermissionCheck.h"

#include "core/base/Paths.h"
#include "core/permissions/CommandAction.h"

#include <QDir>
#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Action withHookPermissions(const HookOutcome &hooks, Action action)
{
    action.hookDecision = hooks.objections.isEmpty() ? hooks.permission : Permission::Deny;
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

/// Returns the absolute path that the call refers to. Sandboxed commands have a private /tmp, so a file that
/// exists only there is mapped to its location on the host.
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

QFuture<Result<CheckedCall>> PermissionCheck::run(const ToolCall &call, const Invocation &invocation,
                                                  const ToolEnvironment &environment,
                                                  const std::stop_token &stop, QObject *owner)
{
    auto *permissionCheck = new PermissionCheck({call, invocation}, environment, stop, owner);
    permissionCheck->examine(environment.hooks.watchesTool(call.name) ? &PermissionCheck::askPreToolUseHooks
                                                                      : &PermissionCheck::conclude);
    return permissionCheck->m_promise.future();
}

PermissionCheck::PermissionCheck(const CheckedCall &start, const ToolEnvironment &environment,
                                 std::stop_token stop, QObject *owner)
    : QObject(owner)
    , m_checked(start)
    , m_environment(environment)
    , m_stop(std::move(stop))
{
}

/// Resolves the call's path, or analyses its command.
void PermissionCheck::examine(Step next)
{
    const Invocation &invocation = m_checked.invocation;
    Action &action = m_checked.action;
    action = {.tool = m_checked.call.name,
              .kind = invocation.action,
              .parameters = parametersOf(m_checked.call),
              .subject = invocation.ruleSubject.isEmpty() ? invocation.subject : invocation.ruleSubject,
              .claimsReadOnly = invocation.claimsReadOnly,
              .folder = m_environment.folder(),
              .confinement = invocation.confinement,
              .place = m_environment.policy.mode == PermissionMode::Draft ? Place::Draft : Place::Project,
              .mayRunOnTrial = invocation.mayRunOnTrial,
              .followsTrial = m_environment.trial != nullptr,
              .wantedPaths = invocation.wantedPaths,
              .hosts = invocation.hosts,
              .forwardedPort = invocation.forwardedPort,
              .wantsSecrets = invocation.wantsSecrets};
    if (action.kind == Action::Kind::Command) {
        whenFinished(
            QtConcurrent::run(
                &m_environment.pool, examineCommand, action, invocation.command, m_environment.policy,
                std::cref<WorkspaceView>(m_environment.workspace),
                SandboxChecks{std::bind_front(&SessionSandbox::check, &m_environment.sandbox),
                              std::bind_front(&SessionSandbox::supportsTrials, &m_environment.sandbox)}),
            this, [this, next](const Action &examined) {
                m_checked.action = examined;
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

/// Finds out whether the files that a command deletes could be restored, so that a single question to the
/// user can cover that too.
void PermissionCheck::examineDeletions(Step next)
{
    if (!deletesFiles(m_environment.policy, m_checked.action)) {
        (this->*next)();
        return;
    }
    // The first checkpoint can take seconds, and Stop does not wait for it.
    m_onStop.emplace(m_stop, [this] { finish(fail(ErrorKind::Cancelled, ToolOutput::notRun().text)); });
    whenFinished(m_environment.checkpoints.run(&ChangeRecorder::checkpoint), this, m_stop,
                 [this, next](const ScanResult &checkpoint) {
                     m_onStop.reset();
                     m_checked.action.uncovered = checkpoint.uncovered;
                     m_checked.action.uncovered.removeIf(
                         [](const QString &path) { return !QFileInfo::exists(path); });
                     if (checkpoint.failure)
                         m_checked.action.checkpointProblem = checkpoint.failure->message;
                     (this->*next)();
                 });
}

void PermissionCheck::askHooks(HookEvent event, Step next)
{
    const HookCall hookCall =
        HookCall::beforeTool(event, m_checked.call, m_checked.action).forSubagent(m_environment.agent);
    whenFinished(m_environment.hooks.run(hookCall, m_stop), this, [this, next](const HookOutcome &outcome) {
        m_checked.hooks += outcome;
        if (!outcome.updatedInput) {
            (this->*next)();
            return;
        }
        // Changed input has to pass all permission checks again, from the first.
        m_checked.call.input = *outcome.updatedInput;
        const auto invocation =
            m_environment.registry.prepare(m_checked.call, ToolRegistry::UnknownArguments::Ignore);
        if (!invocation) {
            finish(
                fail(ErrorKind::InvalidInput, u"A hook changed the input. "_s + invocation.error().message));
            return;
        }
        m_checked.invocation = *invocation;
        examine(next);
    });
}

void PermissionCheck::askPreToolUseHooks()
{
    if (const Verdict verdict = evaluateWith(m_environment.policy);
        verdict.outcome == Permission::Deny && !verdict.nobodyToAsk)
        conclude();
    else
        askHooks(HookEvent::PreToolUse, &PermissionCheck::askPermissionHooks);
}

void PermissionCheck::askPermissionHooks()
{
    Policy asking = m_environment.policy;
    asking.canAsk = true;
    // Such a hook may allow a command on the real files or deny it, so it is asked before a trial too.
    asking.sandbox.allowsTrials = false;
    if (evaluateWith(asking).outcome == Permission::Ask && !m_checked.hooks.stop)
        askHooks(HookEvent::PermissionRequest, &PermissionCheck::conclude);
    else
        conclude();
}

void PermissionCheck::conclude()
{
    m_checked.action = withHookPermissions(m_checked.hooks, m_checked.action);
    m_checked.verdict = evaluate(m_environment.policy, m_checked.action);
    if (m_checked.verdict.step == Verdict::Step::Trial)
        m_checked.action.place = Place::Trial;
    if (const auto readable = checkEditRevealsNothing(); !readable)
        finish(fail(readable));
    else if (m_environment.classify && mayBeLeftToModel(m_environment.policy, m_checked.action))
        classify();
    else
        finish(m_checked);
}

void PermissionCheck::classify()
{
    whenFinished(m_environment.classify(m_checked.call, m_stop, this), this,
                 [this](const std::optional<Verdict> &verdict) {
                     m_checked.verdict = verdict.value_or(m_checked.verdict);
                     m_checked.action.isApproved = m_checked.action.isApprovedByModel =
                         m_checked.verdict.outcome == Permission::Allow;
                     finish(m_checked);
                 });
}

Verdict PermissionCheck::evaluateWith(const Policy &policy) const
{
    return evaluate(policy, withHookPermissions(m_checked.hooks, m_checked.action));
}

/// Fails for an edit of a file that needs approval to be read and has not been read yet. Otherwise the model
/// could learn the file's contents from whether its edits match.
Result<void> PermissionCheck::checkEditRevealsNothing() const
{
    const Action &edit = m_checked.action;
    const Permission outcome = m_checked.verdict.outcome;
    if (edit.kind != Action::Kind::Edit || outcome == Permission::Deny
        || (outcome == Permission::Allow && !m_environment.policy.isSecret(edit.realPath))
        || m_environment.seenFiles.contains(edit.realPath)
        || m_environment.workspace.status(edit.realPath).kind == FileStatus::Kind::Missing
        || mayReadUnasked(m_environment.policy, edit.realPath))
        return {};
    return fail(ErrorKind::InvalidInput,
                u"Reading this file needs the user's approval. Read it before you change it."_s);
}

void PermissionCheck::finish(const Result<CheckedCall> &result)
{
    m_promise.resolve(result);
    deleteLater();
}

} // namespace systole
