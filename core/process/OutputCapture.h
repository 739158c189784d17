#pragma once

#include "core/platform/FileDescriptor.h"

namespace systole {

/// A command's output: both ends in memory, and the whole in a file once it is long or asked for.
class OutputCapture
{
public:
    static constexpr qsizetype headBytes = 10'000;
    static constexpr qsizetype tailBytes = 20'000;
    static constexpr qint64 maxFileBytes = qint64(256) << 20;

    explicit OutputCapture(const QString &filePath);

    void append(QByteArrayView bytes);

    /// Writes the file from now on, however short the output is.
    Result<void> keepInFile();
    QString filePath() const { return m_filePath; }

    /// All of the output as plain text or, if it is long, its ends and a note on where the rest is.
    QString excerpt() const;

    /// The newest output, for a live view.
    QString tail() const;

private:
    qint64 omittedBytes() const { return m_totalBytes - m_head.size() - m_tail.size(); }
    QString omissionNote() const;

    QString m_filePath;
    FileDescriptor m_file;
    Result<void> m_fileState;
    QByteArray m_head;
    QByteArray m_tail;
    qint64 m_totalBytes = 0;
};

/// What a terminal would leave on screen: no escape sequences, overwritten progress lines or control bytes.
QString plainTerminalText(QByteArrayView bytes);

} // namespace systole
