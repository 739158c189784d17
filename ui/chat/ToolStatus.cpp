#include "ui/chat/ToolStatus.h"

#include "core/base/Overloaded.h"

using namespace Qt::StringLiterals;

namespace systole {

QString ToolStatus::callIdOf(const Event &event)
{
    return std::visit(
        [](const auto &data) {
            if constexpr (requires { data.callId; })
                return data.callId;
            else
                return QString();
        },
        event.data);
}

void ToolStatus::apply(const Event &event)
{
    std::visit(Overloaded{[&](const ToolStarted &) {
                              stage = Stage::Running;
                              began = event.time;
                              ended.reset();
                          },
                          [&](const PermissionDecided &decided) {
                              verdict = decided.verdict;
                              call.input = decided.input;
                          },
                          [&](const ToolWaiting &waiting) {
                              askedUser = true;
                              stage = Stage::Waiting;
                              report.lines = waiting.lines;
                              report.summary = waiting.summary;
                              ended = event.time;
                          },
                          [&](const ToolProgress &progress) {
                              output = stage == Stage::Finished ? output : progress.tail;
                          },
                          [&](const ToolFinished &finished) {
                              stage = Stage::Finished;
                              report = finished.report;
                              output = finished.text;
                              ended = ended.value_or(event.time);
                          },
                          [](const auto &) {}},
               event.data);
}

void ToolStatus::cancel(Milliseconds now)
{
    if (stage != Stage::Finished)
        apply({now, ToolFinished{call.callId, {ToolOutcome::Cancelled}}});
}

QString ToolStatus::verb() const
{
    switch (call.kind) {
    case ToolKind::Read:
        return tr("Read");
    case ToolKind::Search:
        return tr("Search");
    case ToolKind::Edit:
        return call.name == u"Write" ? tr("Write") : tr("Edit");
    case ToolKind::Command:
        return call.name.isEmpty() ? tr("You ran") : tr("Run");
    case ToolKind::Todo:
        return tr("To-do");
    case ToolKind::Plan:
        return tr("Plan");
    case ToolKind::Question:
        return tr("Ask");
    case ToolKind::Skill:
        return tr("Skill");
    case ToolKind::Agent:
        return call.input.contains(u"name") ? tr("Teammate") : tr("Agent");
    case ToolKind::Team:
        return call.name == u"SendMessage" ? tr("Message")
            : call.name == u"TaskList"     ? tr("Tasks")
                                           : tr("Task");
    case ToolKind::Web:
        return tr("Web");
    case ToolKind::Mcp:
        return tr("MCP");
    case ToolKind::Other:
        break;
    }
    return call.name;
}

QString ToolStatus::stateText() const
{
    if (stage == Stage::Waiting && !report.summary.isEmpty())
        return report.summary;
    if (stage != Stage::Finished)
        return stage == Stage::Queued ? tr("queued")
            : stage == Stage::Running ? tr("running")
                                      : tr("waits for you");
    if (!report.summary.isEmpty())
        return report.summary;
    switch (report.outcome) {
    case ToolOutcome::Failed:
        return tr("failed");
    case ToolOutcome::Denied:
        return tr("denied");
    case ToolOutcome::Cancelled:
        return tr("cancelled");
    default:
        return {};
    }
}

QString ToolStatus::sentence() const
{
    return QString(verb() + u' ' + call.subject + u' ' + stateText()).trimmed();
}

Icon ToolStatus::kindIcon() const
{
    switch (call.kind) {
    case ToolKind::Read:
        return {u"file"_s, &Theme::faint};
    case ToolKind::Search:
    case ToolKind::Web:
        return {u"search"_s, &Theme::faint};
    case ToolKind::Edit:
        return {u"pencil"_s, &Theme::faint};
    case ToolKind::Todo:
    case ToolKind::Plan:
    case ToolKind::Skill:
        return {u"list"_s, &Theme::faint};
    case ToolKind::Question:
        return {u"chat"_s, &Theme::faint};
    case ToolKind::Team:
        return {call.name == u"SendMessage" ? u"chat"_s : u"list"_s, &Theme::faint};
    case ToolKind::Agent:
        return {u"branch"_s, &Theme::faint};
    case ToolKind::Command:
    case ToolKind::Mcp:
    case ToolKind::Other:
        break;
    }
    return {u"terminal"_s, &Theme::faint};
}

Icon ToolStatus::stateIcon() const
{
    if (stage == Stage::Queued)
        return {u"circle"_s, &Theme::faint};
    if (stage == Stage::Running)
        return {u"spinner"_s, &Theme::accent};
    if (stage == Stage::Waiting)
        return {u"dot"_s, &Theme::amberMark};
    switch (report.outcome) {
    case ToolOutcome::Succeeded:
        return {u"check"_s, &Theme::green};
    case ToolOutcome::PartlyApplied:
        return {u"check"_s, &Theme::amberMark};
    case ToolOutcome::Failed:
        return {u"alert"_s, &Theme::red};
    case ToolOutcome::Denied:
    case ToolOutcome::Rejected:
        return {u"cross"_s, &Theme::red};
    case ToolOutcome::Cancelled:
        break;
    }
    return {u"ban"_s, &Theme::faint};
}

} // namespace systole
