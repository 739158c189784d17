#include "core/process/OutputCapture.h"

#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {

OutputCapture::OutputCapture(const QString &filePath)
    : m_filePath(filePath)
{
}

void OutputCapture::append(QByteArrayView bytes)
{
    if (m_totalBytes + bytes.size() > headBytes + tailBytes)
        m_fileState = keepInFile();
    if (m_file && m_fileState && m_totalBytes < maxFileBytes)
        m_fileState = writeAll(m_file.get(), bytes, m_filePath);
    m_totalBytes += bytes.size();

    const qsizetype forHead = std::min(bytes.size(), headBytes - m_head.size());
    m_head.append(bytes.first(forHead));
    m_tail.append(bytes.sliced(forHead));
    if (m_tail.size() > tailBytes)
        m_tail = m_tail.last(tailBytes);
}

Result<void> OutputCapture::keepInFile()
{
    if (m_file || !m_fileState)
        return m_fileState;
    m_fileState = makePrivateFolder(QFileInfo(m_filePath).path());
    if (m_fileState) {
        m_file = FileDescriptor(::open(QFile::encodeName(m_filePath).constData(),
                                       O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
        m_fileState =
            m_file ? writeAll(m_file.get(), m_head + m_tail, m_filePath) : systemFailure(m_filePath);
    }
    return m_fileState;
}

QString OutputCapture::excerpt() const
{
    if (omittedBytes() == 0)
        return plainTerminalText(m_head + m_tail);
    return plainTerminalText(m_head) + omissionNote() + plainTerminalText(m_tail);
}

QString OutputCapture::tail() const
{
    return plainTerminalText(omittedBytes() == 0 ? m_head + m_tail : m_tail);
}

QString OutputCapture::omissionNote() const
{
    QString location = u"The whole output is in %1"_s.arg(m_filePath);
    if (!m_fileState)
        location = u"It could not be saved: %1"_s.arg(m_fileState.error().message);
    else if (m_totalBytes > maxFileBytes)
        location = u"The first %1 MiB are in %2"_s.arg(QString::number(maxFileBytes >> 20), m_filePath);
    return u"\n[%1 bytes left out. %2]\n"_s.arg(QString::number(omittedBytes()), location);
}

QString plainTerminalText(QByteArrayView bytes)
{
    static const QRegularExpression unprintable(
        uR"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f])"_s);
    QStringList lines = QString::fromUtf8(bytes).remove(unprintable).split(u'\n');
    for (QString &line : lines) {
        while (line.endsWith(u'\r'))
            line.chop(1);
        line.remove(0, line.lastIndexOf(u'\r') + 1);
    }
    return lines.join(u'\n');
}

} // namespace systole
