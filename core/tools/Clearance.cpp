#include "core/tools/Clearance.h"

#include "core/base/Async.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {

QFuture<Result<Clearance>> clear(const QString &tool, const Invocation &invocation,
                                 const ToolEnvironment &environment, QObject *owner)
{
    const auto judged = [&policy = environment.policy](const Action &action) {
        return Result<Clearance>({action, judge(policy, action)});
    };
    Action action{.tool = tool, .kind = invocation.action};

    if (action.kind == Action::Kind::Command) {
        const auto script = environment.policy.hasCommandPatterns()
            ? parseShell(invocation.command, owner)
            : readyFuture(ShellScript::unparsed(invocation.command));
        return mapFuture(script, owner, [judged, action](const ShellScript &parsed) {
            return judged({.tool = action.tool, .kind = action.kind, .parts = parsed.parts});
        });
    }
    if (action.kind != Action::Kind::Internal) {
        const QString absolute = environment.workspace.absolute(invocation.path);
        const auto resolved = environment.workspace.resolve(absolute);
        if (!resolved)
            return readyFuture<Result<Clearance>>(fail(resolved));
        action.namedPath = QDir::cleanPath(absolute);
        action.realPath = *resolved;
    }
    return readyFuture(judged(action));
}

Result<void> checkEditIsNoRead(const Clearance &clearance, const ToolEnvironment &environment)
{
    const Action &edit = clearance.action;
    if (edit.kind != Action::Kind::Edit || clearance.verdict.outcome == Verdict::Outcome::Allow
        || environment.seenFiles.contains(edit.realPath)
        || environment.workspace.status(edit.realPath).kind == FileStatus::Kind::Missing)
        return {};
    const Action read{u"Read"_s, Action::Kind::Read, edit.namedPath, edit.realPath};
    if (judge(environment.policy, read).outcome == Verdict::Outcome::Allow)
        return {};
    return fail(ErrorKind::InvalidInput,
                u"Reading this file needs the user's approval. Read it before you change it."_s);
}

ApprovalRequest questionAbout(const QString &callId, const Invocation &invocation, const Clearance &clearance,
                              const ToolEnvironment &environment)
{
    const Action &action = clearance.action;
    if (action.kind != Action::Kind::Command)
        return {callId, ReadRequest{action.tool, action.realPath, clearance.verdict}};

    CommandRequest request{invocation.command, invocation.purpose, environment.shell.folder()};
    for (const CommandPart &part : action.parts)
        request.parts.append(
            {part.text,
             judge(environment.policy, {.tool = action.tool, .kind = action.kind, .parts = {part}})});
    return {callId, request};
}

} // namespace systole
