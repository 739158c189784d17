#pragma once

#include "core/base/Result.h"
#include "core/checkpoints/TreeScan.h"
#include "core/platform/FileDescriptor.h"

namespace systole {

/// The state of a folder as one scan found it.
struct Checkpoint {
    SnapshotNode tree;
    BlobStore blobs;
    qint64 timeNs = 0; ///< The time at which the scan began, or 0 if unknown.
};

/// Keeps a copy of a folder as of the last scan, so that a file's old bytes are available after a command has
/// changed the file. All sessions in that folder share the stored bytes. All functions block.
class SnapshotStore
{
public:
    SnapshotStore(const QString &root, const QString &snapshotsFolder, const Coverage &coverage);

    /// Returns the folder that holds the copy of `root`.
    static QString folderFor(const QString &root, const QString &snapshotsFolder);

    /// Saves the current tree in a session's folder, where another session's scan cannot replace it.
    void saveTo(const QString &sessionFolder) const;
    /// Restores the tree that saveTo() saved in `sessionFolder`.
    void restoreFrom(const QString &sessionFolder);
    /// Reads the checkpoint that saveTo() saved in `sessionFolder`, without opening a SnapshotStore.
    static std::optional<Checkpoint> loadSaved(const QString &root, const QString &snapshotsFolder,
                                               const QString &sessionFolder);

    /// Returns the latest checkpoint, or nullopt if there is none or the last scan was cancelled.
    std::optional<Checkpoint> checkpoint() const;

    /// Finds the changes since the last scan, which may have been made by another session or an earlier run.
    /// The very first scan never reports changes. Only a scan that does not report changes can be cancelled
    /// by `stop`. Without `reportsChanges`, the copy is updated but the result lists no changes.
    ScanResult scan(bool reportsChanges, const std::stop_token &stop = {});

    const BlobStore &blobs() const { return m_blobs; }

    /// If a clean-up is due, removes the blobs of old file versions and the snapshots of other folders that
    /// have long been unused.
    void tidyUp();

private:
    void load(const QString &path);

    QString m_root;
    QString m_folder;
    Coverage m_coverage;
    Result<FileDescriptor> m_lock;
    BlobStore m_blobs;
    SnapshotNode m_tree;
    bool m_isComplete = false;
    int m_scans = 0;
    qint64 m_lastScanNs = 0;
    std::optional<qint64> m_bytesSinceTidying; ///< Empty until the first clean-up.
};

} // namespace systole
