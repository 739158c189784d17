#pragma once

#include "core/calls/Decision.h"
#include "core/checkpoints/ChangeRecorder.h"
#include "core/checkpoints/ProjectWriter.h"
#include "core/draft/Draft.h"
#include "core/permissions/Policy.h"
#include "core/protocol/Approval.h"

namespace systole {

/// A draft at one moment, as changes to the project as it stood then.
struct DraftReview {
    ReviewRequest request{.draft = DraftFacts()};
    ChangeSet folders; ///< They come and go with the changes inside them.
    QMap<QString, FileState> drafted;
    QHash<QString, FileState> conflictBases;

    /// With each conflict as the draft has it, from its own base, so that `git apply` refuses that. Doubtful
    /// files are left out.
    ChangeSet changesForPatch() const;

    /// Returns the write that puts the accepted hunks into the project, after a mark that the user can rewind
    /// to.
    ProjectWrite writeFor(const Decision &decision, const QString &mark) const;
    /// Takes the reviewed changes out of the draft, once the accepted ones are written.
    void settle(Draft &draft, ChangeRecorder &recorder) const;
};

/// Merges a draft with what the user has done to the project. It compares a file again only once that has
/// changed. For the draft's thread.
class DraftReviewer
{
    Q_DECLARE_TR_FUNCTIONS(DraftReviewer)

public:
    static constexpr qsizetype maxChanges = 10'000;
    static constexpr qint64 maxBytes = 256 << 20;

    /// As of the draft's last survey, and without a look at the ignored files.
    Result<DraftReview> review(const Draft &draft, const Policy &policy);
    /// `survey` brings the draft up to date.
    Result<DraftReview> reviewAll(Draft &draft, const Policy &policy, const std::function<void()> &scan);

private:
    struct Item {
        std::optional<StoredState> base;
        StoredState stored;
        bool byTool = false;
        FileSignature real;
        FileState drafted;
        FileChange change;
        QList<bool> collisions; ///< Empty unless it is a conflict.
        std::optional<FileState> conflictBase;
    };

    std::optional<Item> itemFor(const QString &path, const DraftIndex::Entry &entry,
                                const BlobStore &blobs) const;

    QHash<QString, Item> m_items;
};

} // namespace systole
