#pragma once

#include "core/checkpoints/TreeScan.h"
#include "core/platform/FileDescriptor.h"

namespace systole {

/// A folder as one scan found it.
struct Checkpoint {
    SnapshotNode tree;
    BlobStore blobs;
    qint64 timeNs = 0; ///< When it began, if that is known.
};

/// A copy of a folder as it last stood, so that the old bytes are at hand once a command has changed a file.
/// All sessions in that folder share the bytes. Everything here blocks.
class SnapshotStore
{
public:
    SnapshotStore(const QString &root, const QString &snapshotsFolder, const Coverage &coverage);

    /// Returns the folder that holds the copy of `root`.
    static QString folderFor(const QString &root, const QString &snapshotsFolder);

    /// Keeps what is known now in a session's folder, where no other session's scan replaces it.
    void keepIn(const QString &sessionFolder) const;
    /// Goes back to what was kept there.
    void takeFrom(const QString &sessionFolder);
    /// Only reads what was kept there.
    static std::optional<Checkpoint> kept(const QString &root, const QString &snapshotsFolder,
                                          const QString &sessionFolder);

    /// Nothing if the last scan was given up.
    std::optional<Checkpoint> checkpoint() const;

    /// Finds what has changed since the last scan, in any session's run. A scan that reports no changes, as
    /// the first never does, gives up once `stop` is requested.
    ScanResult scan(bool reportsChanges, const std::stop_token &stop = {});

    const BlobStore &blobs() const { return m_blobs; }

    /// If it is due, frees the bytes of files that have changed since, and the mirrors of other folders that
    /// have not been used for long.
    void tidyUp();

private:
    void load(const QString &path);

    QString m_root;
    QString m_folder;
    Coverage m_coverage;
    Result<FileDescriptor> m_lock;
    BlobStore m_blobs;
    SnapshotNode m_tree;
    bool m_isWhole = false;
    int m_scans = 0;
    qint64 m_lastScanNs = 0;
    std::optional<qint64> m_bytesSinceTidying; ///< Nothing before the first.
};

} // namespace systole
