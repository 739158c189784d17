#pragma once

#include "core/checkpoints/SnapshotNode.h"
#include "core/git/CleanFiles.h"
#include "core/git/IgnoreRules.h"
#include "core/platform/FolderWatch.h"

#include <stop_token>

#include <sys/stat.h>

namespace systole {

/// Limits how much of a folder checkpoints cover. docs/rewind.md states the figures.
struct Coverage {
    struct Size {
        qint64 entries = 0;
        qint64 bytes = 0;

        bool exceeds(const Size &limit) const { return entries > limit.entries || bytes > limit.bytes; }
    };

    /// How much of the room a tree uses. Files that are left to git use none.
    struct Usage {
        Size size;
        qint64 bytesInLargeFiles = 0;
    };

    QStringList excludedPaths; ///< The absolute paths to exclude.
    /// The size limit. It applies to small and large files separately, so that videos cannot crowd out source
    /// files. Ignored files may use half of the limit, and tracked files may use twice the limit.
    Size room{200'000, qint64{1} << 30};
    qint64 smallFileBytes = 256 << 10; ///< The largest size at which a file counts as small.
    Size ignoredFolder{2000, 16 << 20}; ///< An ignored folder that exceeds this size is not covered at all.
};

struct StoredChange {
    QString path;
    StoredState before;
    StoredState after;
    bool ignored = false; ///< True if git ignores the path.
    /// True if the content may have been moved here from a path that checkpoints do not cover, so that this
    /// file may be the only copy.
    bool mayBeOnlyCopy = false;
    bool inDraft = false;
};

struct ScanResult {
    QList<StoredChange> changes;
    /// The paths that this scan or the previous scan did not cover. A folder's path ends in "/".
    QStringList uncovered;
    QStringList hiddenEntries; ///< The paths read whose name starts with a dot, outside ignored folders.
    std::optional<Error> failure; ///< The reason why a file or a record could not be stored.
    QStringList warnings; ///< Messages for the user.
    qsizetype updatedFiles = 0; ///< The number of files whose signature had changed.
    qint64 storedBytes = 0; ///< The total size of the files that the scan read into the BlobStore.
    bool treeChanged = false; ///< True if the scan updated the stored tree, even if `changes` is empty.
};

/// Returns true for the names that every scan skips: ".", "..", ".git" and those of cache folders.
bool isNeverCovered(std::string_view name);

/// Makes one pass over the changed parts of a folder, updates the folder's SnapshotNode tree and stores new
/// content. It reads only files whose signature has changed, follows no symlink, and never enters .git.
class TreeScan
{
public:
    struct Parts {
        QString root;
        const BlobStore &blobs;
        const GitObjects &git;
        const CleanFiles *clean = nullptr; ///< Null if git's index has not changed since the last scan.
        FolderWatch &watch;
        Coverage::Usage &usage;
        Coverage coverage;
        bool isFirst = false; ///< True for a SnapshotStore's first scan.
        bool reportsChanges = true;
        std::stop_token stop;
        qint64 lastScanNs = 0; ///< The time at which the previous scan began.
    };

    static ScanResult run(SnapshotNode &tree, const Parts &parts);

private:
    struct Place {
        int folder = -1; ///< The folder's file descriptor.
        QByteArray path; ///< The path relative to the root. It is empty or ends in "/".
        bool ignored = false;
        bool reportsChanges = true;
    };

    explicit TreeScan(const Parts &parts);

    void scanRoot(SnapshotNode &tree, const ChangedPaths &changes);
    void scanChanges(SnapshotNode &node, const Place &place, const ChangedPaths &changes);
    void scanAllEntries(SnapshotNode &node, const Place &place);
    bool scanEntry(SnapshotNode &parent, const std::string &name, const Place &place);
    bool isUnchanged(const SnapshotNode &node, const QByteArray &path, const struct stat &status) const;
    void visit(SnapshotNode &node, const char *name, const struct stat &status, Place place);
    void visitFile(SnapshotNode &node, const QByteArray &path, const struct stat &status, const Place &place);
    bool storeFile(SnapshotNode &node, const QByteArray &path, const struct stat &status, const Place &place);
    void visitFolder(SnapshotNode &node, const char *name, const struct stat &status, const Place &place);
    void change(SnapshotNode &node, const StoredState &state, const QByteArray &path, const Place &place);
    void removeChild(SnapshotNode &parent, const std::string &name, const Place &place);
    void removeChildren(SnapshotNode &node, const Place &place);
    void listUncovered(const SnapshotNode &node, const QByteArray &path, QStringList &paths) const;
    void markPossibleOnlyCopies();
    bool isLeftOut(const char *name, const Place &place) const;
    bool hasRoomFor(const QByteArray &path, const struct stat &status, const Place &place);
    void count(const SnapshotNode &node, int sign = 1) const;
    bool ignoredFolderIsFull() const;
    QString absolute(const QByteArray &path) const;

    Parts m_parts;
    IgnoreRules m_ignoreRules;
    qint64 m_startNs;
    /// The limit for the usage while the scan is inside an ignored folder.
    std::optional<Coverage::Size> m_ignoredFolderLimit;
    bool m_uncoveredVanished = false;
    bool m_foundNewHardLink = false;
    ScanResult m_result;
};

} // namespace systole
