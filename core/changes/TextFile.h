#pragma once

#include "core/base/Result.h"

#include <QStringConverter>

namespace systole {

/// A text file's content in the one form that edits, diffs and merges work on: without a byte order mark, and
/// in UTF-8 if the mark names UTF-16 or UTF-32. Every other byte is as on disk, valid UTF-8 or not.
class TextFile
{
public:
    TextFile() = default;

    /// Fails with NotText for binary content, and for UTF-16 or UTF-32 that would not survive the way back.
    static Result<TextFile> decode(const QByteArray &bytes);

    const QByteArray &content() const { return m_content; }

    /// The same file, encoded the same way, with other content. A U+FEFF in front is no content: it
    /// gives an empty file a byte order mark, and any other keeps what it has.
    TextFile withContent(const QByteArray &content) const;

    QByteArray encode() const;

private:
    QByteArray m_byteOrderMark;
    QStringConverter::Encoding m_encoding = QStringConverter::Utf8;
    QByteArray m_content;
};

/// Both sides' changes to `base`, in the encoding of `ours`, or nothing if they collide.
std::optional<TextFile> mergeFiles(const TextFile &base, const TextFile &ours, const TextFile &theirs);

} // namespace systole
