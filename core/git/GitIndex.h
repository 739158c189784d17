#pragma once

#include <QByteArray>

#include <array>
#include <vector>

#include <sys/stat.h>

namespace systole {

/// The SHA-1 that names an object in git.
using GitId = std::array<char, 20>;

/// The entries of git's index file, in versions 2 to 4 of its format. Listing them with the git program takes
/// ten times as long. An index that cannot be read has no entries, and a split or sparse one only some.
class GitIndex
{
public:
    struct Entry {
        GitId id{};
        quint32 changedSeconds = 0;
        quint32 changedNanoseconds = 0;
        quint32 inode = 0;
        quint32 size = 0;
        quint32 pathOffset = 0;

        /// Returns true if `status` is what git saw when it last found the file equal to the blob `id`.
        bool matches(const struct stat &status) const;
    };

    GitIndex() = default;
    /// Keeps only the regular files that are not in conflict.
    explicit GitIndex(QByteArrayView bytes);

    /// The paths are relative to the working tree.
    const Entry *find(QByteArrayView path) const;
    /// Returns true if the path of some entry begins with `prefix`.
    bool hasPrefix(QByteArrayView prefix) const;

    const std::vector<Entry> &entries() const { return m_entries; }
    QByteArrayView pathOf(const Entry &entry) const { return m_paths.constData() + entry.pathOffset; }

private:
    const Entry *lowerBound(QByteArrayView path) const;

    std::vector<Entry> m_entries;
    QByteArray m_paths;
};

} // namespace systole
