#include "core/extensions/MarkdownText.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

qsizetype runLength(QStringView text, QChar character)
{
    return std::ranges::find_if(text, [character](QChar each) { return each != character; }) - text.begin();
}

/// Returns the backticks or tildes with which `line` opens or closes a code block. Empty for other lines.
QStringView fenceOf(QStringView line)
{
    const QStringView text = line.trimmed();
    const qsizetype length = std::max(runLength(text, u'`'), runLength(text, u'~'));
    return length < 3 || text.sliced(length).contains(u'`') ? QStringView() : text.first(length);
}

void blankSpans(QString &line)
{
    QList<std::pair<qsizetype, qsizetype>> runs;
    QHash<qsizetype, qsizetype> lastOfLength;
    for (qsizetype start = line.indexOf(u'`'); start >= 0;) {
        const qsizetype length = runLength(QStringView(line).sliced(start), u'`');
        runs.append({start, length});
        lastOfLength.insert(length, start);
        start = line.indexOf(u'`', start + length);
    }
    std::optional<std::pair<qsizetype, qsizetype>> open;
    for (const auto &[start, length] : std::as_const(runs)) {
        if (!open && lastOfLength.value(length) > start) {
            open.emplace(start, length);
        } else if (open && open->second == length) {
            std::fill(line.begin() + open->first, line.begin() + start + length, u' ');
            open.reset();
        }
    }
}

} // namespace

QString withCodeBlanked(const QString &markdown)
{
    QStringList lines = markdown.split(u'\n');
    QString opening;
    for (QString &line : lines) {
        const QString fence = fenceOf(line).toString();
        const bool isCode = !opening.isEmpty() || !fence.isEmpty();
        if (opening.isEmpty())
            opening = fence;
        else if (fence.startsWith(opening) && fence == line.trimmed())
            opening.clear();
        if (isCode)
            line.fill(u' ');
        else
            blankSpans(line);
    }
    return lines.join(u'\n');
}

QString withoutComments(const QString &markdown)
{
    const QStringList lines = markdown.split(u'\n');
    const QStringList prose = withCodeBlanked(markdown).split(u'\n');
    QStringList kept;
    QStringList comment;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QString line = lines[index].trimmed();
        const bool opens = line.startsWith(u"<!--") && prose[index].contains(u"<!--");
        (opens || !comment.isEmpty() ? comment : kept).append(lines[index]);
        if (const qsizetype end = line.indexOf(u"-->"); end >= 0 && end + 3 == line.size())
            comment.clear();
        else if (end >= 0)
            kept += std::exchange(comment, {});
    }
    return (kept + comment).join(u'\n').trimmed();
}

QString titleOf(const QString &markdown)
{
    static const QRegularExpression marks(uR"(\A#+\s*)"_s);
    return markdown.section(u'\n', 0, 0).remove(marks);
}

} // namespace systole
