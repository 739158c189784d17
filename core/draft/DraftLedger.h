#pragma once

#include "core/checkpoints/MirrorNode.h"

#include <QMap>

namespace systole {

/// What the upper layer does not say: where each of a draft's changes started from.
struct DraftLedger {
    struct Entry {
        enum class Standing { Reviewed, Ignored, Unfit, Untouched };

        /// The project's version that the draft's derives from. Nothing if that is not known.
        std::optional<StoredState> base;
        StoredState drafted; ///< At the last survey.
        bool hidesBelow = false; ///< And what was there then has entries.
        bool byTool = false; ///< Or it was moved here. It is reviewed even if git ignores it.

        // These are not stored.
        Standing standing = Standing::Reviewed;
        std::optional<MirrorNode::Signature> signature; ///< Of `drafted`.
        std::optional<MirrorNode::Signature> followed; ///< Of the project's file, when it was last taken up.

        bool isPending() const { return standing == Standing::Reviewed && base != drafted; }
    };

    QMap<QString, Entry> entries;
    /// What is ignored has no entry, but may get one later. These are the outermost such paths, each with a
    /// time before the draft had it.
    QMap<QString, qint64> ignoredSince;
    qint64 surveyedNs = 0; ///< When the last survey began.

    /// For a path that is, or is in, one of `ignoredSince`.
    std::optional<qint64> ignoredSinceAt(QString path) const;

    /// Empty if there is no such file. The paths in it start at `root`, so a draft moves with its project.
    static Result<DraftLedger> load(const QString &path, const QString &root);
    Result<void> save(const QString &path, const QString &root) const;
};

} // namespace systole
