#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// An encoding such as Latin-1 or Shift JIS that .editorconfig or .gitattributes declares for a file. Only
/// the model's side is converted: diffs, merges and writes keep working on the file's own bytes.
class LegacyEncoding
{
public:
    /// Returns the encoding that is declared for `path`, whose content is `file`. Returns std::nullopt if
    /// there is none, if the file is plainly Unicode all the same, or if its bytes would not survive a round
    /// trip. Blocks.
    static std::optional<LegacyEncoding> of(const QString &path, const TextFile &file,
                                            const WorkspaceView &workspace);

    QString name() const { return QString::fromLatin1(m_name); }

    TextFile toUtf8(const TextFile &file) const;
    /// Fails, and names the character, if the encoding lacks one.
    Result<TextFile> fromUtf8(const TextFile &file) const;

private:
    explicit LegacyEncoding(const QByteArray &name);
    QString decode(const QByteArray &bytes) const;
    QByteArray encode(const QString &text) const;

    QByteArray m_name;
};

/// Returns the content of `file` for the model to read, converted from its LegacyEncoding if it has one.
QByteArray readableContent(const QString &path, const TextFile &file, const WorkspaceView &workspace);

} // namespace systole
