#pragma once

#include "core/base/Result.h"

#include <QStringConverter>

namespace systole {

/// Holds a text file's content in the form that edits, diffs and merges work on: without a byte order mark,
/// and converted to UTF-8 if the mark names UTF-16 or UTF-32. All other bytes stay as they are on disk, even
/// if they are not valid UTF-8.
class TextFile
{
public:
    TextFile() = default;

    /// Fails with NotText for binary content, and for UTF-16 or UTF-32 that would not survive a round trip.
    static Result<TextFile> decode(const QByteArray &bytes);

    const QByteArray &content() const { return m_content; }

    /// Returns a file with this file's encoding and the given content. A leading U+FEFF is not treated as
    /// content: an empty file gains a byte order mark, and any other file keeps its mark or its lack of one.
    TextFile withContent(const QByteArray &content) const;

    QByteArray encode() const;

private:
    QByteArray m_byteOrderMark;
    QStringConverter::Encoding m_encoding = QStringConverter::Utf8;
    QByteArray m_content;
};

/// Merges the changes that `ours` and `theirs` made to `base`, in the encoding of `ours`. Returns nullopt if
/// they conflict.
std::optional<TextFile> mergeFiles(const TextFile &base, const TextFile &ours, const TextFile &theirs);

} // namespace systole
