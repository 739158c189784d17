#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

namespace systole {

/// Collects a command's output. The start and the end stay in memory, and the whole output goes to a file
/// once it is long or keepInFile() is called.
class OutputCapture
{
public:
    static constexpr qsizetype headBytes = 10'000;
    static constexpr qsizetype tailBytes = 20'000;
    static constexpr qint64 maxFileBytes = qint64(256) << 20;

    explicit OutputCapture(const QString &filePath);

    void append(QByteArrayView bytes);

    /// Starts writing the output to the file, however short the output is.
    Result<void> keepInFile();
    QString filePath() const { return m_filePath; }

    /// Returns the output as plain text. Long output is cut to its start and end, with a note on where the
    /// rest is.
    QString excerpt() const;

    /// Returns the newest output, for a live view.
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

/// Returns the text that a terminal would leave on screen, without escape sequences, overwritten progress
/// lines or control bytes.
QString plainTerminalText(QByteArrayView bytes);

} // namespace systole
