#include "core/remote/UnsavedProgress.h"

#include "core/protocol/ReviewRules.h"

namespace systole {

QList<ProgressUpdate> UnsavedProgress::carryOverTo(ReviewRequest &review)
{
    const bool isSame = std::ranges::equal(std::exchange(m_changes, review.changes), review.changes,
                                           [](const FileChange &one, const FileChange &other) {
                                               return one.path() == other.path()
                                                   && one.after().matches(other.after())
                                                   && one.hunks() == other.hunks();
                                           });
    QList<ProgressUpdate> updates = std::exchange(m_updates, {});
    if (!isSame)
        return {};
    for (const ProgressUpdate &update : std::as_const(updates))
        addProgress(review, update);
    return updates;
}

} // namespace systole
