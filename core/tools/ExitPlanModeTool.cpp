#include "core/tools/ExitPlanModeTool.h"

#include "core/base/Async.h"
#include "core/extensions/MarkdownText.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QFuture<ToolOutput> present(const QString &plan, const SideEffectContext &context)
{
    if (context.policy.mode != PermissionMode::Plan)
        return readyFuture(
            ToolOutput::failure(u"The session is not in plan mode, so go ahead with the work."_s));
    if (!context.policy.mayAsk())
        return readyFuture(
            ToolOutput{{ToolOutcome::Denied},
                       u"Nobody can approve a plan in this session. Give the whole plan as your answer."_s});

    return mapFuture(
        context.ask(PlanRequest{plan}), context.owner, [stop = context.stop](const Decision &decision) {
            if (stop.stop_requested())
                return ToolOutput{{ToolOutcome::Cancelled},
                                  u"The turn was stopped before the user decided."_s};
            if (decision.approved)
                return ToolOutput{{.summary = ExitPlanModeTool::tr("approved"), .userNote = decision.note},
                                  u"The user approved the plan, and plan mode is over. Carry it out."_s};
            return ToolOutput{
                {ToolOutcome::Rejected, ExitPlanModeTool::tr("sent back"), {}, decision.note},
                u"The user sent the plan back, so plan mode goes on. Revise it by their note or, if there is "
                "none, ask what should change."_s};
        });
}

} // namespace

ExitPlanModeTool::ExitPlanModeTool()
    : BuiltInTool(u"ExitPlanMode"_s, ToolKind::Plan)
{
}

Result<Invocation> ExitPlanModeTool::prepare(const QJsonObject &input) const
{
    const QString plan = input[u"plan"].toString();
    return Invocation{
        .subject = titleOf(plan.trimmed()),
        .purpose = plan,
        .work = SideEffectWork{[plan](const SideEffectContext &context) { return present(plan, context); }}};
}

} // namespace systole
