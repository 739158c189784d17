#pragma once

#include "core/checkpoints/SnapshotFile.h"
#include "core/checkpoints/TreeScan.h"

namespace systole {

/// The state of a folder as one scan found it.
struct Checkpoint {
    SnapshotNode tree;
    BlobStore blobs;
    GitObjects git;
    qint64 timeNs = 0; ///< The time at which the scan began, or 0 if unknown.
};

/// Keeps a copy of a folder as of the last scan, so that a file's old bytes are available after a command has
/// changed the file. Files that git's index holds are not copied. All sessions in that folder share the
/// stored bytes. All functions block.
class SnapshotStore
{
public:
    SnapshotStore(const QString &root, const QString &snapshotsFolder, const Coverage &coverage);
    /// Saves the tree, unless the next session can catch up quickly without that.
    ~SnapshotStore();

    /// Returns the folder that holds the copy of `root`.
    static QString folderFor(const QString &root, const QString &snapshotsFolder);

    /// Saves the current tree in a session's folder, where another session's scan cannot replace it.
    void saveTo(const QString &sessionFolder);
    /// Restores the tree that saveTo() saved in `sessionFolder`.
    void restoreFrom(const QString &sessionFolder);
    /// Reads the checkpoint that saveTo() saved in `sessionFolder`, without opening a SnapshotStore.
    static std::optional<Checkpoint> loadSaved(const QString &root, const QString &snapshotsFolder,
                                               const QString &sessionFolder);

    /// Returns the latest checkpoint, or nullopt if there is none or the last scan was cancelled.
    std::optional<Checkpoint> checkpoint() const;

    /// Finds the changes since the last scan, which may have been made by another session or an earlier run.
    /// The very first scan never reports changes. Only a scan that does not report changes can be cancelled
    /// by `stop`. Without `reportsChanges`, the copy is updated but the result lists no changes. After its
    /// first scan, a SnapshotStore reads only what its FolderWatch reports.
    ScanResult scan(bool reportsChanges, const std::stop_token &stop = {});

    /// Makes the next scan's checkpoint outlast a command that prunes or deletes the repository.
    void secureGitObjects();

    const BlobStore &blobs() const { return m_blobs; }

    /// If a clean-up is due, removes the blobs of old file versions and the snapshots of other folders that
    /// have long been unused.
    void tidyUp();

private:
    void adopt(std::optional<SnapshotNode> tree);
    void saveIfOutdated();
    FileSignature indexSignature();
    std::optional<CleanFiles> cleanFilesIfIndexChanged();
    void markFilesThatGitDropped(const SnapshotNode &folder, const QByteArray &path, const CleanFiles &clean);

    QString m_root;
    QString m_folder;
    Coverage m_coverage;
    Result<FileDescriptor> m_lock;
    BlobStore m_blobs;
    SnapshotFile m_file;
    SnapshotNode m_tree;
    Coverage::Usage m_usage;
    FolderWatch m_watch;
    std::optional<GitRepository> m_repository;
    QString m_gitObjects; ///< The repository's object folder. It is kept even if the repository vanishes.
    std::optional<FileSignature> m_scannedIndex;
    std::optional<FileSignature> m_securedIndex;
    bool m_reliesOnGit = true;
    bool m_isComplete = false;
    int m_scans = 0;
    qint64 m_costOfRescan =
        0; ///< Roughly the bytes that a session would read if it began with the saved tree.
    qint64 m_lastScanNs = 0;
    std::optional<qint64> m_bytesSinceTidying; ///< Empty until the first clean-up.
};

} // namespace systole
