#pragma once

#include "core/checkpoints/SnapshotNode.h"
#include "core/git/IgnoreRules.h"

#include <stop_token>

#include <sys/stat.h>

namespace systole {

/// How much of a folder checkpoints cover. docs/rewind.md states the figures.
struct Coverage {
    struct Size {
        qint64 entries = 0;
        qint64 bytes = 0;

        bool exceeds(const Size &limit) const { return entries > limit.entries || bytes > limit.bytes; }
    };

    QStringList leftOut; ///< Absolute paths.
    /// Small and large files each have this much room, so that videos cannot push out source. Ignored files
    /// stop at half of it, and tracked files may go on to twice as much.
    Size room{200'000, qint64{1} << 30};
    qint64 smallFileBytes = 256 << 10;
    Size ignoredFolder{2000, 16 << 20};
};

struct StoredChange {
    QString path;
    StoredState before;
    StoredState after;
    bool ignored = false;
    /// Its content may have come from a place that is not covered, and be gone there.
    bool mayBeOnlyCopy = false;
    bool inDraft = false;
};

struct ScanResult {
    QList<StoredChange> changes;
    QStringList uncovered; ///< Now, or at the scan before. A folder's name ends in "/".
    QStringList hiddenEntries; ///< What has a name that starts with a dot, outside ignored folders.
    std::optional<Error> failure; ///< Why something could not be stored.
    QStringList warnings; ///< For the user.
    qint64 storedBytes = 0;
    bool treeChanged = false;
};

bool isNeverCovered(std::string_view name);

/// One pass over a folder: brings its SnapshotNode up to date, and stores what is new. It reads only files
/// whose signature has changed, follows no link, and never enters .git.
class TreeScan
{
public:
    struct Parts {
        QString root;
        const BlobStore &blobs;
        Coverage coverage;
        int number = 0; ///< Counts the scans of this run, from 1.
        bool reportsChanges = true;
        std::stop_token stop;
        qint64 lastScanNs = 0; ///< When the scan before began.
    };

    static ScanResult run(SnapshotNode &tree, const Parts &parts);

private:
    struct Place {
        int folder = -1; ///< A descriptor.
        QByteArray path; ///< From the root; empty, or ending in "/".
        bool ignored = false;
        bool reportsChanges = true;
    };

    explicit TreeScan(const Parts &parts);

    void scanEntries(SnapshotNode &node, const Place &place);
    void visit(SnapshotNode &node, const char *name, const struct stat &status, Place place);
    void visitFile(SnapshotNode &node, const QByteArray &path, const struct stat &status, const Place &place);
    void visitFolder(SnapshotNode &node, const char *name, const struct stat &status, const Place &place);
    void change(SnapshotNode &node, const StoredState &state, const QByteArray &path, const Place &place);
    void removeChildren(SnapshotNode &node, const Place &place, bool onlyUnseen);
    void exclude(SnapshotNode &node, const QByteArray &path);
    void markPossibleOnlyCopies();
    bool isLeftOut(const char *name, const Place &place) const;
    bool hasRoomFor(const QByteArray &path, const struct stat &status, const Place &place);
    void count(const struct stat &status);
    bool ignoredFolderIsFull() const { return m_ignoredFolderLimit && m_size.exceeds(*m_ignoredFolderLimit); }
    QString absolute(const QByteArray &path) const;

    Parts m_parts;
    IgnoreRules m_ignoreRules;
    qint64 m_startNs;
    Coverage::Size m_size;
    qint64 m_bytesInLargeFiles = 0;
    std::optional<Coverage::Size> m_ignoredFolderLimit; ///< For m_size, while inside one.
    bool m_uncoveredVanished = false;
    ScanResult m_result;
};

} // namespace systole
