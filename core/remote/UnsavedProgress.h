#pragma once

#include "core/protocol/Approval.h"

namespace systole {

/// The user's work on a review that has not reached the engine. If that engine ends, the next one asks again
/// without knowing of the work, and a rejected hunk would come back as accepted.
class UnsavedProgress
{
public:
    /// Notes the review that the window has got. If it has the same changes as the one before, this adds the
    /// unsaved work to it, and returns that work for sending again.
    QList<ProgressUpdate> carryOverTo(ReviewRequest &review);

    void noteSent(const ProgressUpdate &update) { m_updates.append(update); }
    /// The engine answers in order, so this concerns the oldest update.
    void noteAnswered() { m_updates = m_updates.mid(1); }

private:
    ChangeSet m_changes;
    QList<ProgressUpdate> m_updates;
};

} // namespace systole
