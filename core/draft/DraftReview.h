#pragma once

#include "core/calls/Decision.h"
#include "core/checkpoints/ChangeRecorder.h"
#include "core/checkpoints/ProjectWriter.h"
#include "core/draft/Draft.h"
#include "core/permissions/Policy.h"
#include "core/protocol/Approval.h"

namespace systole {

/// A snapshot of a draft for review, expressed as changes to the project's files at that moment.
struct DraftReview {
    ReviewRequest request{.draft = DraftFacts()};
    ChangeSet folders; ///< Folders to create or remove along with the changes inside them.
    /// The draft's version of each file, before merging with the project's.
    QMap<QString, FileState> drafted;
    QHash<QString, FileState> conflictBases; ///< The base of each conflicting file whose base is known.

    /// Returns the changes to export as a patch. A conflicting file is diffed from its own base, so that `git
    /// apply` refuses the conflict. Files with an unknown base are left out.
    ChangeSet changesForPatch() const;

    /// Returns the write that puts the accepted hunks into the project, after a mark that the user can rewind
    /// to.
    ProjectWrite writeFor(const Decision &decision, const QString &mark) const;
    /// Where a file and a folder replace each other, the draft cannot keep one half and drop the other. This
    /// leaves a rejected half for later if the other half is.
    Decision withDependentsPostponed(Decision decision) const;
    /// Returns the decision as it concerns the draft, where a hunk for later stays as the model wrote it.
    Decision forDraft(const Decision &decision) const;
    /// Returns, for each file with hunks for later, the change from the project's file to what the draft
    /// keeps.
    ChangeSet keptBy(const Decision &decision) const;
    /// Removes the reviewed changes from the draft, except those for later. Call this after the accepted
    /// changes have been written.
    void markReviewed(Draft &draft, ChangeRecorder &recorder, const Decision &decision = {}) const;
};

/// Builds a DraftReview by merging a draft with the user's changes to the project. A file is diffed again
/// only after it has changed. Use this class only on the draft's thread.
class DraftReviewer
{
    Q_DECLARE_TR_FUNCTIONS(DraftReviewer)

public:
    /// A review fails with TooLarge if the draft exceeds either of these limits.
    static constexpr qsizetype maxChanges = 10'000;
    static constexpr qint64 maxBytes = 256 << 20;

    /// Reviews the draft as of its last scan, without examining the ignored files. `policy` decides which of
    /// the changed paths are marked as protected.
    Result<DraftReview> review(const Draft &draft, const Policy &policy);
    /// Calls `scan` to bring the draft up to date, and then reviews the draft and examines its ignored files.
    Result<DraftReview> reviewAll(Draft &draft, const Policy &policy, const std::function<void()> &scan);

private:
    struct Item {
        std::optional<StoredState> base;
        StoredState stored;
        bool byTool = false;
        FileSignature real;
        FileState drafted;
        FileChange change;
        QList<bool> collisions; ///< Empty unless the file has a conflict.
        std::optional<FileState> conflictBase;
    };

    std::optional<Item> itemFor(const QString &path, const DraftIndex::Entry &entry,
                                const Draft &draft) const;

    QHash<QString, Item> m_items;
};

} // namespace systole
