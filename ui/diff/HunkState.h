#pragma once

namespace systole {

/// The state of one hunk in a review.
struct HunkState {
    bool accepted = true;
    bool rewritten = false; ///< True if the user has edited the hunk.
    bool collides = false; ///< True if the hunk conflicts with an edit saved elsewhere during the review.
};

} // namespace systole
