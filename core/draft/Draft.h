#pragma once

#include "core/changes/ChangeSet.h"
#include "core/checkpoints/DraftLayer.h"
#include "core/draft/DraftScan.h"
#include "core/draft/IgnoredFiles.h"
#include "core/sandbox/Overlay.h"
#include "core/workspace/FileWrite.h"

namespace systole {

/// Holds a session's private changes to a project: an overlay's upper layer, and a DraftIndex with the base
/// of each change. A draft can be reviewed and applied without being mounted. All functions block, and must
/// be called on one thread.
class Draft final : public DraftLayer
{
    Q_DECLARE_TR_FUNCTIONS(Draft)

public:
    struct Paths {
        QString root; ///< The project's folder.
        QString folder; ///< The draft's own folder, which holds its upper layer, index and blobs.
        /// The same folder as ChangeRecorder::Paths::snapshots. Empty if no checkpoint supplies the bases.
        QString snapshots;
        OverlayPtr
            parent; ///< If set, the draft lies over this draft's files, which take the project's place.
    };

    /// Opens a draft, and creates its folder if necessary. A `readOnly` draft never saves its index, so it
    /// can be opened while its session is running.
    static Result<std::unique_ptr<Draft>> open(const Paths &paths, bool readOnly = false);
    Draft(const Paths &paths, DraftIndex index, bool readOnly);

    /// Removes the draft in `folder` atomically, even across a crash.
    static Result<void> remove(const QString &folder);
    /// Returns true if the draft in `folder` was made for the project that is now at `root`.
    static bool belongsTo(const QString &folder, const QString &root);

    QString root() const { return m_paths.root; }
    Overlay::Layers layers() const { return {m_paths.root, m_paths.folder, false, m_paths.parent}; }

    /// Returns the files that the draft lies over.
    const FileTree &lower() const { return m_lower; }
    /// Returns the upper layer alone, addressed by the project's paths.
    const FileTree &upper() const { return m_upper; }
    /// Returns the mount that setOverlay() supplied. Null if the draft is not mounted.
    const OverlayPtr &overlay() const { return m_overlay; }
    void setOverlay(const OverlayPtr &overlay) { m_overlay = overlay; }

    ScanResult scan() override;
    QList<StoredChange> pending() const override;
    const BlobStore &blobs() const override { return m_blobs; }
    void setBaseCheckpoint(SnapshotStore &project, bool hasChanged) override;
    void setBaseTime() override;
    bool mergeProjectChanges() override;

    /// Returns the index as of the last scan().
    const DraftIndex &index() const { return m_index; }
    /// Returns the changed paths that are too large or unreadable, or whose name is not UTF-8.
    const QSet<QString> &unreviewable() const { return m_unreviewable; }
    /// Returns the project's ignored paths that lie in a folder which the draft has deleted or replaced.
    const QSet<QString> &hiddenIgnored() const { return m_hiddenIgnored; }
    /// Returns true if any file in the draft differs from its base, or cannot be reviewed.
    bool holdsChanges() const;
    /// Returns true if removing the draft would lose work. This includes ignored files, and changes that are
    /// needed only if the user returns the project to an earlier state.
    bool holdsWork() const;

    /// Lists the draft's ignored files. Files that were moved to an ignored path are included in the review
    /// from the next scan() on.
    IgnoredFiles listIgnoredFiles();
    /// Includes all ignored files except caches in the review, from the next scan() on.
    Result<void> includeIgnoredFiles();

    /// Records that a tool is about to perform `writes`, starting from the draft's current files.
    Result<void> trackWrites(const QList<FileWrite> &writes);

    /// Makes the `reviewed` states the new bases, after the user has decided on the draft. Any difference in
    /// the project is then treated as the user's change, which mergeProjectChanges() merges into the draft.
    /// The files in `kept` instead get the two states of their change as base and content. Those in
    /// `colliding` keep their former base, so that the next review finds the collision again.
    Result<void> markReviewed(const QMap<QString, FileState> &reviewed, const ChangeSet &kept = {},
                              const QSet<QString> &colliding = {});

private:
    /// A write that merges one of the user's changes into the draft.
    struct Step {
        FileWrite write;
        FileState real;
        bool absorbsChange = false; ///< True if reverting the user's change would not restore the draft.
    };

    std::optional<Step> stepFor(const QString &path, const DraftIndex::Entry &entry,
                                const Result<FileState> &real) const;
    bool syncFromProject(const Step &step);
    Result<void> track(const QString &path, const FileTree &view);
    QStringList removeStrayRepository() const;
    Result<void> save() const;

    void refreshMounts() const;
    Paths m_paths;
    bool m_readOnly;
    FileTree m_upper;
    FileTree m_lower;
    BlobStore m_blobs;
    BaseFinder m_bases;
    DraftIndex m_index;
    bool m_isUnsaved = false;
    bool m_mayHaveUnusedBlobs = true;
    QSet<QString> m_unreviewable;
    QSet<QString> m_hiddenIgnored;
    OverlayPtr m_overlay;
};

} // namespace systole
