#include "core/session/EventLog.h"

#include "core/base/Overloaded.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr auto outcomeNames = enumNames<ToolOutcome>({
    {ToolOutcome::Succeeded, u"succeeded"},
    {ToolOutcome::Failed, u"failed"},
    {ToolOutcome::Denied, u"was denied"},
    {ToolOutcome::Cancelled, u"was cancelled"},
    {ToolOutcome::PartlyApplied, u"was partly applied"},
    {ToolOutcome::Rejected, u"was rejected"},
});

QString describe(const ModelError &error)
{
    return u"%1 (HTTP %2)"_s.arg(error.cause(), QString::number(error.httpStatus));
}

/// Returns the log line for `event`, or an empty string if the event is not logged.
QString describe(const EventData &event)
{
    return std::visit(
        Overloaded{
            [](const TurnStarted &) { return u"turn started"_s; },
            [](const TurnEnded &ended) {
                return u"turn ended: %1 %2"_s.arg(endReasonNames.name(ended.turnResult.end),
                                                  ended.turnResult.error ? describe(*ended.turnResult.error)
                                                                         : QString());
            },
            [](const ResponseStarted &) { return u"request"_s; },
            [](const RetryScheduled &retry) { return u"retry: "_s + describe(retry.wait.error); },
            [](const FellBack &fallback) { return u"fell back: "_s + describe(fallback.error); },
            // An unknown tool name is text that the model wrote, so it must not be logged.
            [](const ToolQueued &call) {
                return u"call of "_s + (call.kind == ToolKind::Other ? u"another tool"_s : call.name);
            },
            [](const ToolFinished &call) { return u"a call "_s + outcomeNames.name(call.report.outcome); },
            [](const ApprovalRequested &) { return u"waits for a decision"_s; },
            [](const HookFinished &hook) {
                return hook.succeeded ? QString() : u"a hook objected or failed"_s;
            },
            [](const BoundaryRecorded &recorded) {
                const Boundary &boundary = recorded.boundary;
                return u"%1: %2 to %3 tokens"_s.arg(boundaryCauseNames.name(boundary.cause))
                    .arg(boundary.tokensBefore)
                    .arg(boundary.tokensAfter);
            },
            [](const ModeChanged &changed) { return u"mode "_s + permissionModeNames.name(changed.mode); },
            [](const SandboxChecked &sandbox) {
                return sandbox.works() ? u"sandbox works"_s : u"no sandbox"_s;
            },
            [](const SubagentEvent &nested) {
                const QString line = describe(nested.event->data);
                return line.isEmpty() ? line : u"subagent: "_s + line;
            },
            [](const auto &) { return QString(); }},
        event);
}

} // namespace

const QLoggingCategory &sessionLog()
{
    static const QLoggingCategory category("systole.session", QtWarningMsg);
    return category;
}

void logEvent(const QString &sessionId, const EventData &event)
{
    if (const QString line = describe(event); !line.isEmpty())
        qCInfo(sessionLog).noquote() << sessionId.left(8) << line.trimmed();
}

} // namespace systole
