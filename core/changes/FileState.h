#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Result.h"
#include "core/platform/FileTree.h"

namespace systole {

inline constexpr qint64 maxFileBytes = 32 << 20;

/// All that stands at a path.
struct FileState {
    enum class Kind { Missing, File, Link, Folder };

    Kind kind = Kind::Missing;
    QByteArray bytes; ///< A file's content, or a link's target.
    std::optional<int> mode; ///< Nothing where it is left as it is, as by an edit.

    static FileState file(const QByteArray &bytes) { return {Kind::File, bytes}; }

    /// Follows no link: what lies behind one counts as missing.
    static Result<FileState> read(const QString &path, const FileTree &files = {});

    bool exists() const { return kind != Kind::Missing; }

    bool matches(const FileState &other) const
    {
        return kind == other.kind && bytes == other.bytes && (!mode || !other.mode || mode == other.mode);
    }
};

inline constexpr auto fileKindNames = enumNames<FileState::Kind>({
    {FileState::Kind::Missing, u"missing"},
    {FileState::Kind::File, u"file"},
    {FileState::Kind::Link, u"link"},
    {FileState::Kind::Folder, u"folder"},
});

} // namespace systole
