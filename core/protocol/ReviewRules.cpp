#include "core/protocol/ReviewRules.h"

namespace systole {

FileChange withRewritesOf(const FileChange &change, const QList<HunkProgress> &hunks)
{
    QMap<int, QByteArrayList> rewrites;
    for (int hunk = 0; hunk < hunks.size(); ++hunk) {
        if (hunks[hunk].rewrite)
            rewrites.insert(hunk, *hunks[hunk].rewrite);
    }
    return change.withRewrites(rewrites);
}

void noteNewCollision(HunkProgress &progress)
{
    progress.isSeen = false;
    if (progress.choice == HunkChoice::Accept)
        progress.choice.reset();
}

} // namespace systole
