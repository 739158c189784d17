#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Result.h"
#include "core/platform/FileTree.h"

namespace systole {

inline constexpr qint64 maxFileBytes = 32 << 20;

/// The complete state of a path: its kind, content and mode.
struct FileState {
    enum class Kind { Missing, File, Link, Folder };

    Kind kind = Kind::Missing;
    QByteArray bytes; ///< A file's content, or a link's target.
    /// The permission bits. Empty if a write leaves them unchanged, as an edit does.
    std::optional<int> mode;

    static FileState file(const QByteArray &bytes) { return {Kind::File, bytes}; }

    /// Reads the state of `path` without following symlinks. A path behind a symlink is reported as Missing.
    static Result<FileState> read(const QString &path, const FileTree &files = {});

    bool exists() const { return kind != Kind::Missing; }

    /// Returns true if the states are equal. Modes are compared only if both states have one.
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
