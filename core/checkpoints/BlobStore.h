#pragma once

#include "core/changes/FileState.h"

#include <QSet>

#include <chrono>

namespace systole {

/// A FileState whose bytes are in a BlobStore.
struct StoredState {
    FileState::Kind kind = FileState::Kind::Missing;
    QString blob;
    std::optional<int> mode;

    bool operator==(const StoredState &) const = default;
};

/// A folder of raw bytes, each in a file that is named by their digest.
class BlobStore
{
public:
    explicit BlobStore(const QString &folder);

    Result<StoredState> put(const FileState &state) const;
    /// Fails if the bytes are no longer kept, or are damaged.
    Result<FileState> get(const StoredState &state) const;
    bool has(const QString &blob, qint64 size) const;

    /// Keeps another store's blob here too, without a copy.
    Result<void> adopt(const BlobStore &other, const QString &blob) const;

    /// Marks a blob as in use until just now.
    void touch(const QString &blob) const;

    /// Of the blobs that are not in `keep`, removes those unused for `maxAge`, and the oldest beyond
    /// `maxBytes`. Returns the size of those that are left.
    qint64 trim(const QSet<QString> &keep, std::chrono::seconds maxAge, qint64 maxBytes) const;

private:
    QString pathOf(const QString &blob) const { return m_folder + u'/' + blob; }

    QString m_folder;
};

} // namespace systole
