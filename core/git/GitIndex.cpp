#include "core/git/GitIndex.h"

#include <QtEndian>

namespace systole {
namespace {

// The positions of the fields are given by git's manual, gitformat-index(5).
constexpr qsizetype headerSize = 12;
constexpr qsizetype idOffset = 40;
constexpr qsizetype flagsOffset = 60;
constexpr quint16 extendedFlag = 0x4000;
constexpr quint16 stageFlags = 0x3000;
constexpr qsizetype maxPathLength = 4096;

quint32 fieldAt(QByteArrayView bytes, qsizetype index)
{
    return qFromBigEndian<quint32>(bytes.data() + 4 * index);
}

/// Reads the number of bytes that version 4 drops from the end of the previous path.
qsizetype takeDroppedLength(QByteArrayView bytes, qsizetype &position)
{
    qsizetype length = -1;
    for (uchar byte = 0x80; (byte & 0x80) && position < bytes.size() && length < maxPathLength;) {
        byte = bytes[position++];
        length = ((length + 1) << 7) | (byte & 0x7f);
    }
    return length;
}

} // namespace

bool GitIndex::Entry::matches(const struct stat &status) const
{
    // No program can change a file without changing its ctime.
    const std::array<quint32, 3> truncated{quint32(status.st_ctim.tv_sec), quint32(status.st_ctim.tv_nsec),
                                           quint32(status.st_ino)};
    return std::array{changedSeconds, changedNanoseconds, inode} == truncated
        && std::cmp_equal(size, status.st_size);
}

GitIndex::GitIndex(QByteArrayView bytes)
{
    const quint32 version = bytes.size() > headerSize && bytes.startsWith("DIRC") ? fieldAt(bytes, 1) : 0;
    if (version < 2 || version > 4)
        return;
    const quint32 count = std::min<qsizetype>(fieldAt(bytes, 2), bytes.size() / flagsOffset);
    m_entries.reserve(count);
    QByteArray path;
    bytes = bytes.sliced(headerSize);
    for (quint32 index = 0; index < count && bytes.size() > flagsOffset + 4; ++index) {
        const auto flags = qFromBigEndian<quint16>(bytes.data() + flagsOffset);
        qsizetype position = flagsOffset + (flags & extendedFlag ? 4 : 2);
        path.chop(version == 4 ? takeDroppedLength(bytes, position) : path.size());
        const qsizetype end = bytes.indexOf('\0', position);
        if (end < 0 || path.size() + end - position > maxPathLength)
            return;
        path.append(bytes.sliced(position, end - position));

        Entry entry{{},
                    fieldAt(bytes, 0),
                    fieldAt(bytes, 1),
                    fieldAt(bytes, 5),
                    fieldAt(bytes, 9),
                    quint32(m_paths.size())};
        std::ranges::copy(bytes.sliced(idOffset, entry.id.size()), entry.id.begin());
        const bool isInOrder = m_entries.empty() || pathOf(m_entries.back()) < QByteArrayView(path);
        if (S_ISREG(fieldAt(bytes, 6)) && !(flags & stageFlags) && !path.isEmpty() && isInOrder) {
            m_entries.push_back(entry);
            m_paths.append(path).append('\0');
        }
        // Before version 4, entries are padded to a multiple of eight bytes.
        bytes = bytes.sliced(std::min(bytes.size(), version == 4 ? end + 1 : (end + 8) / 8 * 8));
    }
}

const GitIndex::Entry *GitIndex::find(QByteArrayView path) const
{
    const Entry *entry = lowerBound(path);
    return entry && pathOf(*entry) == path ? entry : nullptr;
}

bool GitIndex::hasPrefix(QByteArrayView prefix) const
{
    const Entry *entry = lowerBound(prefix);
    return entry && pathOf(*entry).startsWith(prefix);
}

const GitIndex::Entry *GitIndex::lowerBound(QByteArrayView path) const
{
    const auto found = std::ranges::partition_point(
        m_entries, [this, path](const Entry &entry) { return pathOf(entry) < path; });
    return found == m_entries.end() ? nullptr : &*found;
}

} // namespace systole
