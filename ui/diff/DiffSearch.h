#pragma once

#include "ui/diff/DiffLayout.h"

namespace systole {

struct DiffMatch {
    HunkIndex hunk; ///< The hunk that the line belongs to or stands beside.
    DiffLine line;
    TextRange range;
    bool operator==(const DiffMatch &) const = default;
};

inline constexpr qsizetype maxDiffMatches = 10'000;

/// Finds `phrase`, in any case, in the changed lines and their context, from top to bottom. It looks into
/// collapsed files, but not into hidden hunks or folded lines.
QList<DiffMatch> findInDiff(const QList<DiffFile> &files, const QString &phrase);

} // namespace systole
