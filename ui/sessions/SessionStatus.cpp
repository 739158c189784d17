#include "ui/sessions/SessionStatus.h"

#include "core/base/Overloaded.h"
#include "core/protocol/StoredSession.h"

#include <QCoreApplication>

namespace systole {
namespace {

SessionStatus::State stateAfter(const TurnResult &turnResult)
{
    using enum SessionStatus::State;
    return turnResult.isSuccess() ? Done : turnResult.isAbort() ? Stopped : Failed;
}

} // namespace

bool SessionStatus::apply(const Event &event)
{
    bool needsRefresh = true;
    std::visit(
        Overloaded{[&](const TurnStarted &) { turnState = State::Working; },
                   [&](const TurnEnded &ended) { turnState = stateAfter(ended.turnResult); },
                   [&](const ApprovalRequested &requested) {
                       const auto *review = std::get_if<ReviewRequest>(&requested.request.subject);
                       filesToReview = review ? review->changes.size() : 0;
                       awaitsApproval = true;
                   },
                   [&](const ApprovalClosed &) {
                       filesToReview = 0;
                       awaitsApproval = false;
                   },
                   [&](const DraftChanged &draft) {
                       draftFiles = draft.files;
                       hasDraft = draftFiles > 0;
                   },
                   [&](const MessageRecorded &recorded) {
                       needsRefresh = (title.isEmpty() || title == titleWithoutPrompt())
                           && recorded.message->author == Author::User;
                       title = needsRefresh ? titleFrom(recorded.message->text()) : title;
                   },
                   [&](const UserCommandUpdated &command) {
                       if (command.report)
                           userCommands.remove(command.id);
                       else
                           userCommands.insert(command.id);
                   },
                   [&](const ModeChanged &changed) { mode = changed.mode; },
                   [&](const HookStarted &) { ++runningHooks; },
                   [&](const HookFinished &) { --runningHooks; },
                   [&](const Titled &titled) { title = titled.title; },
                   [&](const ModelChanged &changed) { model = changed.model; },
                   [&](const SideQuestionPending &pending) { hasSideQuestion = !pending.question.isEmpty(); },
                   [&](const JobsChanged &background) {
                       jobs = background.jobs.size();
                       subagents = std::ranges::count_if(background.jobs, &BackgroundJob::isSubagent);
                   },
                   [&](const TeamChanged &changed) { team = changed.members; },
                   [&](const McpChanged &changed) {
                       servers = changed.servers;
                       needsRefresh = false;
                   },
                   [&](const BranchChanged &git) { branch = git.branch; },
                   [&](const SandboxChecked &checked) { sandbox = checked; },
                   [&](const UsageChanged &usageReported) { usageTotals = usageReported.usageTotals; },
                   [&](const ContextMeasured &measured) { context = measured; },
                   [&](const auto &) { needsRefresh = false; }},
        event.data);
    state = awaitsApproval ? State::WaitsForUser : hasAgentsAtWork() ? State::Working : turnState;
    const auto isStoppedTeammate = [](const TeammateStatus &member) {
        return member.state == TeammateStatus::State::Stopped && !member.attempt;
    };
    if (state == State::Done && std::ranges::any_of(team, isStoppedTeammate))
        state = State::Stopped;
    return needsRefresh;
}

bool SessionStatus::isListedAs(const SessionStatus &other) const
{
    const auto listedPart = [](const TeammateStatus &member) {
        return std::tie(member.name, member.state, member.detail);
    };
    return std::ranges::equal(team, other.team, {}, listedPart, listedPart)
        && std::tie(title, state, modified, filesToReview, draftFiles, hasDraft)
        == std::tie(other.title, other.state, other.modified, other.filesToReview, other.draftFiles,
                    other.hasDraft);
}

QString SessionStatus::projectName() const
{
    return HostPath{host, root.size() > 1 ? root.section(u'/', -1) : root}.toString();
}

SessionStatus SessionStatus::asStored() const
{
    return {.host = host,
            .root = root,
            .title = title,
            .state = State::Stored,
            .turnState = State::Stored,
            .modified = QDateTime::currentDateTime(),
            .model = model,
            .hasDraft = hasDraft};
}

QString SessionStatus::folder() const
{
    return HostPath{host, root}.toString();
}

QString SessionStatus::shownTitle() const
{
    return title.isEmpty() ? QCoreApplication::translate("SessionStatus", "New session") : title;
}

} // namespace systole
