#include "core/process/OutputCapture.h"

#include "core/base/Text.h"
#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"
#include "core/process/Excerpt.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype longSuccessLength = 16'000;
constexpr qsizetype successExcerptLength = 6000;
constexpr qsizetype liveTailLength = 20'000;
constexpr qsizetype maxKeptLength = 1'000'000;
constexpr qsizetype maxOpenLineBytes = 64'000;

} // namespace

OutputCapture::OutputCapture(const QString &filePath)
    : m_filePath(filePath)
{
}

void OutputCapture::append(QByteArrayView bytes)
{
    if (m_totalBytes + bytes.size() > longSuccessLength)
        m_fileState = keepInFile();
    if (m_file && m_fileState && m_totalBytes < maxFileBytes)
        m_fileState = writeAll(m_file.get(), bytes, m_filePath);
    else if (!m_file && m_fileState)
        m_unsaved.append(bytes);
    m_totalBytes += bytes.size();

    m_openLine.append(bytes);
    const qsizetype finished = m_openLine.lastIndexOf('\n') + 1;
    m_text += plainTerminalText(QByteArrayView(m_openLine).first(finished));
    m_openLine.remove(0, finished);
    if (m_openLine.size() > maxOpenLineBytes)
        shortenOpenLine();
    if (m_text.size() > maxKeptLength)
        m_text = excerptOf(m_text, maxKeptLength / 10);
}

/// Drops the earlier states of a progress bar, or else moves the start of the line to the text.
void OutputCapture::shortenOpenLine()
{
    qsizetype start = m_openLine.size() - maxOpenLineBytes / 2;
    if (const qsizetype overwritten = m_openLine.lastIndexOf('\r', start); overwritten >= 0) {
        m_openLine.remove(0, overwritten + 1);
        return;
    }
    start = startOfCharacter(m_openLine, start);
    m_text += plainTerminalText(QByteArrayView(m_openLine).first(start));
    m_openLine.remove(0, start);
}

Result<void> OutputCapture::keepInFile()
{
    if (m_file || !m_fileState)
        return m_fileState;
    m_fileState = makePrivateFolder(QFileInfo(m_filePath).path());
    if (m_fileState) {
        m_file = FileDescriptor(::open(QFile::encodeName(m_filePath).constData(),
                                       O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
        m_fileState = m_file ? writeAll(m_file.get(), std::exchange(m_unsaved, {}), m_filePath)
                             : systemFailure(m_filePath);
    }
    return m_fileState;
}

QString OutputCapture::excerpt(qsizetype maxLength) const
{
    return excerptOf(m_text + plainTerminalText(m_openLine), maxLength, omissionNote());
}

QString OutputCapture::excerptOfSuccess() const
{
    const bool isLong = m_text.size() + plainTerminalText(m_openLine).size() > longSuccessLength;
    return excerpt(isLong ? successExcerptLength : longSuccessLength);
}

QString OutputCapture::tail() const
{
    const QString text = m_text.right(liveTailLength + 1) + plainTerminalText(m_openLine);
    return text.sliced(
        leftKeepingSurrogates(text, std::max<qsizetype>(0, text.size() - liveTailLength)).size());
}

QString OutputCapture::omissionNote() const
{
    QString location = u"The whole output is in %1"_s.arg(m_filePath);
    if (!m_fileState)
        location = u"It could not be saved: %1"_s.arg(m_fileState.error().message);
    else if (m_totalBytes > maxFileBytes)
        location = u"The first %1 MiB are in %2"_s.arg(QString::number(maxFileBytes >> 20), m_filePath);
    return u"Parts of the %1 bytes are left out. %2"_s.arg(QString::number(m_totalBytes), location);
}

QString plainTerminalText(QByteArrayView bytes)
{
    static const QRegularExpression unprintable(
        uR"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f])"_s);
    QString text = QString::fromUtf8(bytes).remove(unprintable);
    if (!text.contains(u'\r'))
        return text;
    QStringList lines = text.split(u'\n');
    for (QString &line : lines) {
        while (line.endsWith(u'\r'))
            line.chop(1);
        line.remove(0, line.lastIndexOf(u'\r') + 1);
    }
    return lines.join(u'\n');
}

} // namespace systole
