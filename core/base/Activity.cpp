#include "core/base/Activity.h"

namespace systole {
namespace {

using Work = Activity::Work;

QList<Work> allWork()
{
    return {Work::Turn,   Work::ToolCalls,  Work::Teammate,   Work::Rewind,
            Work::Commit, Work::ApplyDraft, Work::EnterDraft, Work::LeaveDraft};
}

/// Returns the kinds of work that must not be running when `work` starts.
QList<Work> excludedBy(Work work)
{
    using enum Activity::Work;
    switch (work) {
    case Turn:
    case Commit:
        return {Rewind};
    case ToolCalls:
        return {EnterDraft, LeaveDraft};
    case Teammate:
        return {Rewind, EnterDraft, LeaveDraft};
    case ApplyDraft:
        return {Rewind, ApplyDraft, EnterDraft, LeaveDraft};
    case EnterDraft: // A teammate's draft lies over the files that the session had when the teammate started.
        return {Teammate, Rewind, ApplyDraft, EnterDraft, LeaveDraft};
    case LeaveDraft: // A call that was allowed for the draft must not reach the project.
        return {Teammate, ToolCalls, Rewind, ApplyDraft, EnterDraft, LeaveDraft};
    case Rewind:
        break;
    }
    return allWork();
}

} // namespace

Activity::Token::Token(Activity &activity, Work work)
    : m_activity(activity)
    , m_work(work)
{
    m_activity.m_running.append(work);
}

Activity::Token::~Token()
{
    m_activity.m_running.removeOne(m_work);
    // The call is queued, because the token's owner may be in its destructor.
    if (!m_activity.m_waiters.isEmpty())
        QMetaObject::invokeMethod(&m_activity, &Activity::runWaiters, Qt::QueuedConnection);
}

Result<void> Activity::checkMayStart(Work work) const
{
    const QList<Work> excluded = excludedBy(work);
    const auto blocker = std::ranges::find_first_of(excluded, m_running);
    if (blocker == excluded.end())
        return {};
    if (*blocker == Work::Teammate)
        return fail(ErrorKind::Conflict, tr("Teammates or attempts are working. Stop them first, or wait."));
    return fail(ErrorKind::Conflict,
                *blocker == Work::Turn || *blocker == Work::ToolCalls
                    ? tr("The model is working. Stop it first, or wait.")
                    : tr("Systole is still changing files. Try again in a moment."));
}

void Activity::runWhenAllowed(Work work, QObject *context, const std::function<void()> &start)
{
    m_waiters.append({excludedBy(work), context, start});
    runWaiters();
}

QFuture<bool> Activity::whenAllowed(Work work)
{
    const Promise<bool> allowed;
    runWhenAllowed(work, this, [allowed] { allowed.resolve(true); });
    return allowed.future();
}

QFuture<bool> Activity::whenIdle()
{
    const Promise<bool> idle;
    m_waiters.append({allWork(), this, [idle] { idle.resolve(true); }});
    runWaiters();
    return idle.future();
}

void Activity::runWaiters()
{
    const auto isReady = [this](const Waiter &waiter) {
        return std::ranges::none_of(waiter.waitsFor, std::bind_front(&Activity::isRunning, this));
    };
    // Each callback may take a token or add a waiter, so the search restarts after every callback.
    for (qsizetype index = 0; index < m_waiters.size();) {
        if (!isReady(m_waiters.at(index))) {
            ++index;
            continue;
        }
        if (const Waiter waiter = m_waiters.takeAt(index); waiter.context)
            waiter.start();
        index = 0;
    }
}

} // namespace systole
