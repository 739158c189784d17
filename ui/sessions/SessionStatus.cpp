#include "ui/sessions/SessionStatus.h"

#include "core/session/SessionStore.h"

#include <QCoreApplication>

namespace systole {

bool SessionStatus::apply(const Event &event)
{
    if (const auto *requested = event.as<ApprovalRequested>(); requested || event.as<ApprovalClosed>()) {
        const auto *review = requested ? std::get_if<ReviewRequest>(&requested->request.subject) : nullptr;
        filesToReview = review ? review->changes.size() : 0;
    }

    if (const auto *draft = event.as<DraftChanged>()) {
        draftFiles = draft->files;
        hasDraft = draftFiles > 0;
        return true;
    }
    if (event.as<TurnStarted>() || event.as<ApprovalClosed>())
        state = State::Working;
    else if (event.as<ApprovalRequested>())
        state = State::WaitsForUser;
    else if (const auto *ended = event.as<TurnEnded>())
        state = ended->ending.isSuccess() ? State::Done
            : ended->ending.isAbort()     ? State::Stopped
                                          : State::Failed;
    else if (const auto *recorded = event.as<MessageRecorded>();
             recorded && title.isEmpty() && recorded->message->author == Author::User)
        title = titleFrom(recorded->message->text());
    else if (const auto *titled = event.as<Titled>())
        title = titled->title;
    else if (const auto *changed = event.as<ModelChanged>())
        provider = changed->model.provider;
    else if (const auto *aside = event.as<AsidePending>())
        asksAside = !aside->question.isEmpty();
    else if (const auto *background = event.as<JobsChanged>())
        jobs = background->jobs.size();
    else if (const auto *git = event.as<BranchChanged>())
        branch = git->branch;
    else if (const auto *checked = event.as<SandboxChecked>())
        sandbox = *checked;
    else if (const auto *billed = event.as<SpendingChanged>())
        spending = billed->spending;
    else if (const auto *measured = event.as<ContextMeasured>())
        context = *measured;
    else
        return false;
    return true;
}

bool SessionStatus::isListedAs(const SessionStatus &other) const
{
    return std::tie(title, state, modified, filesToReview, draftFiles, hasDraft)
        == std::tie(other.title, other.state, other.modified, other.filesToReview, other.draftFiles,
                    other.hasDraft);
}

QString SessionStatus::projectName() const
{
    return root.size() > 1 ? root.section(u'/', -1) : root;
}

QString SessionStatus::shownTitle() const
{
    return title.isEmpty() ? QCoreApplication::translate("SessionStatus", "New session") : title;
}

} // namespace systole
