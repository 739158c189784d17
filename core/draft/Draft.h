#pragma once

#include "core/checkpoints/DraftLayer.h"
#include "core/draft/DraftScan.h"
#include "core/draft/IgnoredFiles.h"
#include "core/sandbox/Overlay.h"
#include "core/workspace/FileWrite.h"

namespace systole {

/// A session's private changes to a project: an overlay's upper layer, and a ledger of where each started. It
/// can be reviewed and applied without being mounted. Everything here blocks, and is for one thread.
class Draft final : public DraftLayer
{
    Q_DECLARE_TR_FUNCTIONS(Draft)

public:
    struct Places {
        QString root;
        QString folder;
        QString snapshots;
    };

    /// Makes the folder if need be. One that is `readOnly` stores nothing, so its session can be at work.
    static Result<std::unique_ptr<Draft>> open(const Places &places, bool readOnly = false);
    Draft(const Places &places, DraftIndex index, bool readOnly);

    /// Whole or not at all, even across a crash.
    static Result<void> remove(const QString &folder);
    /// Whether the draft in `folder` was made for the project that is now at `root`.
    static bool belongsTo(const QString &folder, const QString &root);

    QString root() const { return m_places.root; }
    Overlay::Layers layers() const { return {m_places.root, m_places.folder}; }
    const FileTree &upper() const { return m_upper; }
    const OverlayPtr &overlay() const { return m_overlay; }
    void setOverlay(const OverlayPtr &overlay) { m_overlay = overlay; }

    ScanResult scan() override;
    QList<StoredChange> pending() const override;
    const BlobStore &blobs() const override { return m_blobs; }
    void moveOnTo(const SnapshotStore &project, bool hasChanged) override;
    bool follow() override;

    // As of the last survey.
    const DraftIndex &index() const { return m_index; }
    const QSet<QString> &unreviewable() const { return m_unreviewable; }
    /// Whether anything differs from the project as it last stood.
    bool holdsChanges() const;
    /// Whether removing the draft would lose work. Ignored files count too, as does a change that is only
    /// needed once the user goes back to an earlier state of the project.
    bool holdsWork() const;

    /// If any of them was moved there, it is reviewed from the next survey on.
    IgnoredFiles listIgnoredFiles();
    /// Has all ignored files reviewed from the next survey on, except for caches.
    Result<void> includeIgnoredFiles();

    /// A tool is about to write these, from the files as the draft has them.
    Result<void> expect(const QList<FileWrite> &writes);

    /// The user has decided on the draft as it had these files. From now on, whatever differs in the project
    /// is their change, which follow() brings into the draft.
    Result<void> settle(const QMap<QString, FileState> &reviewed);

private:
    /// Brings a change of the user's into the draft.
    struct Step {
        FileWrite write;
        FileState real;
        bool absorbsChange = false; ///< Merging the user's change out again would not restore the draft.
    };

    std::optional<Step> stepFor(const QString &path, const DraftIndex::Entry &entry) const;
    bool syncFromProject(const Step &step);
    Result<void> track(const QString &path, const FileTree &view);
    QStringList removeStrayRepository() const;
    Result<void> save() const;

    Places m_places;
    bool m_readOnly;
    FileTree m_upper;
    BlobStore m_blobs;
    BaseFinder m_bases;
    DraftIndex m_index;
    bool m_isUnsaved = false;
    QSet<QString> m_unreviewable;
    OverlayPtr m_overlay;
};

} // namespace systole
