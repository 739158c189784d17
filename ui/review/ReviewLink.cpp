#include "ui/review/ReviewLink.h"

namespace systole {

ReviewLink::ReviewLink(SessionConnection &session, const QString &requestId, int revision)
    : m_session(session)
    , m_requestId(requestId)
    , m_revision(revision)
{
    connect(&session, &SessionConnection::eventEmitted, this, [this](const Event &event) {
        if (const auto *changed = event.as<CommentsChanged>(); changed && changed->requestId == m_requestId)
            emit commentsChanged(changed->comments);
        else if (const auto *progress = event.as<CheckProgress>())
            emit checkProgressed(progress->tail);
    });
}

void ReviewLink::save(const ProgressUpdate &update)
{
    whenFinished(
        m_session.send(request::SaveProgress{m_requestId, m_revision, update}), this,
        [this](const Result<Done> &saved) {
            // A step that arrives after the review has closed has nothing left to be kept for.
            const bool hasFailed = !saved && saved.error().kind != ErrorKind::NotFound;
            if (!std::exchange(m_isFailing, hasFailed) && hasFailed)
                emit saveFailed(
                    tr("Your choices in the review cannot be saved, and will be lost if you quit. %1")
                        .arg(saved.error().message));
        });
}

} // namespace systole
