#include "ui/highlight/Highlighter.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>
#include <QTextBlock>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qsizetype maxTextLength = 2 << 20;

Token tokenOf(highlighting::Style style)
{
    constexpr std::array<Token, 6> tokens{&Theme::keyword, &Theme::function, &Theme::string,
                                          &Theme::number,  &Theme::type,     &Theme::faint};
    return tokens.at(std::to_underlying(style));
}

} // namespace

Highlighter::Highlighter(QObject *parent)
    : QObject(parent)
{
    const QDir own(QCoreApplication::applicationDirPath());
    m_helper.setProgram(QStandardPaths::findExecutable(
        u"systole-highlighter"_s, {own.path(), own.filePath(QStringLiteral(SYSTOLE_HELPERS))}));
    m_helper.setWorkingDirectory(u"/"_s);
    m_helper.setStandardErrorFile(QProcess::nullDevice());
    m_deadline.setSingleShot(true);
    m_deadline.setInterval(10s);
    connect(&m_deadline, &QTimer::timeout, &m_helper, &QProcess::kill);
    connect(&m_helper, &QProcess::readyReadStandardOutput, this, &Highlighter::readAnswer);
    connect(&m_helper, &QProcess::finished, this, &Highlighter::abandonCurrent);
    connect(
        &m_helper, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                abandonCurrent();
        },
        Qt::QueuedConnection);
}

Highlighter::~Highlighter()
{
    m_helper.disconnect(this);
    m_helper.kill();
    m_helper.waitForFinished();
}

void Highlighter::request(QObject *context, qint64 key, const highlighting::Request &request,
                          const Receiver &receiver)
{
    m_waiting.removeIf(
        [&](const Job &job) { return !job.context || (job.context == context && job.key == key); });
    if (request.text.size() <= maxTextLength)
        m_waiting.append({context, key, request, receiver});
    sendNext();
}

QList<QTextLayout::FormatRange> Highlighter::formats(const highlighting::Colours &colours, qsizetype line,
                                                     const TextRange &part, int offset)
{
    const auto spans = colours.lines.value(line);
    const auto endOf = [](const highlighting::Span &span) { return span.start + span.length; };
    QList<QTextLayout::FormatRange> ranges;
    for (auto span = std::ranges::upper_bound(spans, part.start, {}, endOf);
         span != spans.end() && span->start < part.start + part.length; ++span) {
        QTextCharFormat format;
        format.setForeground(colour(tokenOf(span->style)));
        const int start = std::max(0, span->start - part.start);
        ranges.append({offset + start, std::min(part.length, endOf(*span) - part.start) - start, format});
    }
    return ranges;
}

void Highlighter::colourIn(QTextDocument &document, const highlighting::Colours &colours)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        block.layout()->setFormats(formats(colours, block.blockNumber(), {0, block.length()}));
    document.markContentsDirty(0, document.characterCount());
}

Runs Highlighter::runs(const highlighting::Colours &colours, const QString &line)
{
    Runs runs;
    qsizetype done = 0;
    const auto addUpTo = [&](qsizetype end, Token token) {
        if (end > done)
            runs.append({line.mid(done, end - done), codeFont(), token, 0});
        done = std::max(done, end);
    };
    for (const highlighting::Span &span : colours.lines.value(0)) {
        addUpTo(span.start, &Theme::text);
        addUpTo(span.start + span.length, tokenOf(span.style));
    }
    addUpTo(line.size(), &Theme::text);
    return runs;
}

void Highlighter::sendNext()
{
    if (m_current || m_waiting.isEmpty())
        return;
    m_current = m_waiting.takeFirst();
    if (m_helper.state() == QProcess::NotRunning)
        m_helper.start();
    if (m_helper.isWritable())
        highlighting::send(m_helper, m_current->request);
    m_deadline.start();
}

void Highlighter::readAnswer()
{
    const auto colours = highlighting::receive<highlighting::Colours>(m_helper);
    if (!colours || !m_current)
        return;
    const Job job = *m_current;
    abandonCurrent();
    if (job.context)
        job.receiver(*colours);
}

void Highlighter::abandonCurrent()
{
    m_deadline.stop();
    m_current.reset();
    sendNext();
}

} // namespace systole
