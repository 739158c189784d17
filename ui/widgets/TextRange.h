#pragma once

namespace systole {

/// A range of characters in a string.
struct TextRange {
    int start = 0;
    int length = 0;
    bool operator==(const TextRange &) const = default;
};

} // namespace systole
