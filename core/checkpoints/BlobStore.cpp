#include "core/checkpoints/BlobStore.h"

#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <QDateTime>
#include <QDirIterator>

#include <fcntl.h>
#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {

BlobStore::BlobStore(const QString &folder)
    : m_folder(folder)
{
}

Result<StoredState> BlobStore::put(const FileState &state) const
{
    if (state.kind != FileState::Kind::File && state.kind != FileState::Kind::Link)
        return StoredState{state.kind, {}, state.mode};

    StoredState stored{state.kind, digestOf(state.bytes), state.mode};
    if (has(stored.blob, state.bytes.size()))
        return stored;
    if (const auto made = makePrivateFolder(m_folder); !made)
        return fail(made);
    // Blobs are not synced, because syncing would cost more than all the other work. A blob that a power cut
    // has damaged is detected by its size or its digest.
    const QByteArray path = QFile::encodeName(pathOf(stored.blob));
    const QByteArray partial = path + '.' + QByteArray::number(::gettid());
    const FileDescriptor file(::open(partial.constData(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    Result<void> written = file ? writeAll(file.get(), state.bytes, m_folder) : systemFailure(m_folder);
    if (written && ::rename(partial.constData(), path.constData()) != 0)
        written = systemFailure(m_folder);
    if (written)
        return stored;
    ::unlink(partial.constData());
    return fail(written);
}

Result<FileState> BlobStore::get(const StoredState &state) const
{
    if (state.blob.isEmpty())
        return FileState{state.kind, {}, state.mode};
    const auto bytes = readRegularFile(pathOf(state.blob), maxFileBytes * 4);
    if (!bytes)
        return fail(bytes);
    if (digestOf(*bytes) != state.blob)
        return fail(ErrorKind::Io, u"%1 is damaged."_s.arg(pathOf(state.blob)));
    return FileState{state.kind, *bytes, state.mode};
}

bool BlobStore::has(const QString &blob, qint64 size) const
{
    struct stat status = {};
    return ::stat(QFile::encodeName(pathOf(blob)).constData(), &status) == 0 && status.st_size == size;
}

Result<void> BlobStore::adopt(const BlobStore &other, const QString &blob) const
{
    if (blob.isEmpty())
        return {};
    if (auto made = makePrivateFolder(m_folder); !made)
        return made;
    if (::link(QFile::encodeName(other.pathOf(blob)).constData(), QFile::encodeName(pathOf(blob)).constData())
            == 0
        || errno == EEXIST) {
        touch(blob);
        return {};
    }
    const auto state = other.get({FileState::Kind::File, blob});
    const auto copied = state ? put(*state) : fail(state);
    return copied ? Result<void>() : fail(copied);
}

void BlobStore::touch(const QString &blob) const
{
    ::utimensat(AT_FDCWD, QFile::encodeName(pathOf(blob)).constData(), nullptr, 0);
}

qint64 BlobStore::trim(const QSet<QString> &keep, std::chrono::seconds maxAge, qint64 maxBytes) const
{
    QList<std::pair<qint64, QFileInfo>> byAge;
    const QDateTime now = QDateTime::currentDateTimeUtc();
    for (QDirIterator blobs(m_folder, QDir::Files); blobs.hasNext();) {
        if (const QFileInfo blob = blobs.nextFileInfo(); !keep.contains(blob.fileName()))
            byAge.append({blob.lastModified().secsTo(now), blob});
    }
    std::ranges::sort(byAge, {}, [](const auto &entry) { return entry.first; });

    qint64 kept = 0;
    for (const auto &[age, blob] : std::as_const(byAge)) {
        if (age > maxAge.count() || kept + blob.size() > maxBytes)
            QFile::remove(blob.filePath());
        else
            kept += blob.size();
    }
    return kept;
}

} // namespace systole
