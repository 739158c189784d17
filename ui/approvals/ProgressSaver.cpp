#include "ui/approvals/ProgressSaver.h"

#include "core/base/Async.h"

namespace systole {

void ProgressSaver::save(const request::SaveProgress &step)
{
    whenFinished(m_session.send(step), this, [this](const Result<Done> &saved) {
        // A step that arrives after the review has closed has nothing left to be kept for.
        const bool hasFailed = !saved && saved.error().kind != ErrorKind::NotFound;
        if (!std::exchange(m_isFailing, hasFailed) && hasFailed)
            emit failed(tr("Your choices in the review cannot be saved, and will be lost if you quit. %1")
                            .arg(saved.error().message));
    });
}

} // namespace systole
