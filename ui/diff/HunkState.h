#pragma once

namespace systole {

struct HunkState {
    bool accepted = true;
    bool rewritten = false; ///< By the user.
    bool collides = false; ///< With what was saved elsewhere during the review.
};

} // namespace systole
