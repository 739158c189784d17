#pragma once

#include "core/protocol/ReviewProgress.h"

namespace systole {

/// The state of one hunk in a review.
struct HunkState {
    HunkChoice choice = HunkChoice::Accept;
    bool rewritten = false; ///< True if the user has edited the hunk.
    bool collides = false; ///< True if the hunk conflicts with an edit saved elsewhere during the review.
    bool isSeen = false;
    bool isNew = false; ///< True if the hunk has appeared or changed since the user last looked.
    bool hasSeenVersion = false; ///< True if the user has seen an earlier version of the hunk.
    QString author; ///< The agents that have made the hunk, if teammates have worked on the changes.
};

/// The controls in a hunk's header.
enum class HunkButton { Accept, Reject, Later, Edit, Compare, Explain };

/// What a review lets the user decide about its hunks.
enum class Choices { None, AcceptOrReject, AlsoLater };

inline bool isOffered(HunkButton button, Choices choices)
{
    return button == HunkButton::Compare || button == HunkButton::Explain
        || (button == HunkButton::Later ? choices == Choices::AlsoLater : choices != Choices::None);
}

/// Identifies a hunk among the files of a diff.
struct HunkIndex {
    int file = 0;
    int hunk = 0;
    auto operator<=>(const HunkIndex &) const = default;
};

} // namespace systole
