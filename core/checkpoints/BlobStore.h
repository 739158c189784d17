#pragma once

#include "core/changes/FileState.h"

#include <QSet>

#include <chrono>

namespace systole {

/// A FileState whose bytes are in a BlobStore.
struct StoredState {
    FileState::Kind kind = FileState::Kind::Missing;
    QString blob; ///< The digest of the bytes. Empty for a folder or a missing path.
    std::optional<int> mode;

    bool operator==(const StoredState &) const = default;
};

/// A content-addressed store: a folder in which each blob is a file named after the digest of its bytes.
class BlobStore
{
public:
    explicit BlobStore(const QString &folder);

    Result<StoredState> put(const FileState &state) const;
    /// Loads the bytes of `state`. Fails if the blob has been removed or is damaged.
    Result<FileState> get(const StoredState &state) const;
    /// Returns true if the blob exists and has `size` bytes. Its content is not checked.
    bool has(const QString &blob, qint64 size) const;

    /// Adds a blob from `other` to this store, as a hard link if possible.
    Result<void> adopt(const BlobStore &other, const QString &blob) const;

    /// Sets the blob's time of last use to the current time.
    void touch(const QString &blob) const;

    /// Removes blobs that have been unused for `maxAge`, and the oldest blobs beyond `maxBytes`. Blobs in
    /// `keep` are neither removed nor counted. Returns the total size of the other remaining blobs.
    qint64 trim(const QSet<QString> &keep, std::chrono::seconds maxAge, qint64 maxBytes) const;

private:
    QString pathOf(const QString &blob) const { return m_folder + u'/' + blob; }

    QString m_folder;
};

} // namespace systole
