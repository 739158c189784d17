#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

namespace systole {

/// Collects a command's output as a terminal would show it. An excerpt stays in memory, and the whole output
/// goes to a file once it is long or keepInFile() is called.
class OutputCapture
{
public:
    static constexpr qsizetype usualLength = 30'000;
    static constexpr qint64 maxFileBytes = qint64(256) << 20;

    explicit OutputCapture(const QString &filePath);

    void append(QByteArrayView bytes);

    /// Starts writing the output to the file, however short the output is.
    Result<void> keepInFile();
    QString filePath() const { return m_filePath; }
    bool isInFile() const { return bool(m_file); }

    /// Returns the output as plain text. Long output is shortened by excerptOf(), with a note on where the
    /// whole is.
    QString excerpt(qsizetype maxLength = usualLength) const;
    /// Works like excerpt() for a build or a test run that has succeeded, of whose long log little matters.
    QString excerptOfSuccess() const;

    /// Returns the newest output, for a live view.
    QString tail() const;

private:
    void shortenOpenLine();
    QString omissionNote() const;

    QString m_filePath;
    FileDescriptor m_file;
    Result<void> m_fileState;
    QByteArray m_unsaved; ///< All of the output, until there is a file.
    QString m_text; ///< The finished lines.
    QByteArray m_openLine;
    qint64 m_totalBytes = 0;
};

/// Returns the text that a terminal would leave on screen, without escape sequences, overwritten progress
/// lines or control bytes.
QString plainTerminalText(QByteArrayView bytes);

} // namespace systole
