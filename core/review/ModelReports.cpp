#include "core/review/ModelReports.h"

#include "core/base/Text.h"
#include "core/protocol/ReviewRules.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxRemarkLength = 4000;

struct Section {
    QRegularExpressionMatch heading;
    QString text;
    QString rest; ///< The paragraphs between this section's first and the next heading.
};

/// Splits `text` at each match of `heading`. The first section has the text before any heading, as its rest.
QList<Section> sectionsOf(const QString &text, const QRegularExpression &heading)
{
    QList<Section> sections(1);
    qsizetype start = 0;
    const auto endSectionAt = [&](qsizetype end) {
        const QString body = text.sliced(start, end - start).trimmed();
        const qsizetype split = sections.size() == 1 ? 0 : body.indexOf(u"\n\n");
        sections.last().text = abridged(body.left(split), maxRemarkLength);
        sections.last().rest = split < 0 ? QString() : body.sliced(split).trimmed();
    };
    for (const QRegularExpressionMatch &match : heading.globalMatch(text)) {
        endSectionAt(match.capturedStart());
        sections.append({match});
        start = match.capturedEnd();
    }
    endSectionAt(text.size());
    return sections;
}

} // namespace

QMap<int, QString> answersIn(const QString &text)
{
    // Models like to put a heading in bold or in a list, and to join comments that have one answer.
    static const QRegularExpression heading(
        uR"(^[-*#> \t]*Comments? (\d+(?:(?:,|,? and|,? &) \d+)*)(?: \([^\n]{0,120}?\))?\**[ \t]*[:：—–]\**)"_s,
        QRegularExpression::MultilineOption);
    static const QRegularExpression separator(uR"(\D+)"_s);
    QMap<int, QString> answers;
    for (const Section &section : sectionsOf(text, heading).sliced(1)) {
        for (const QString &number : section.heading.captured(1).split(separator)) {
            if (number.toInt() > 0 && !section.text.isEmpty())
                answers.insert(number.toInt(), section.text);
        }
    }
    return answers;
}

Findings findingsIn(const QString &report, const ChangeSet &changes, const QString &root)
{
    static const QRegularExpression heading(
        uR"(^(?:[-*][ \t]+|\d+\.[ \t]+)?[*`]*([^\n*`:]+):(\d+)(?:[-–](\d+))?[*`]*[ \t]*[:：—–-][*`]*)"_s,
        QRegularExpression::MultilineOption);
    Findings findings;
    QStringList remainder;
    for (const Section &section : sectionsOf(report, heading)) {
        const QString path = QDir::cleanPath(QDir(root).filePath(section.heading.captured(1)));
        const auto change = std::ranges::find(changes, path, &FileChange::path);
        const Side side = change != changes.end() && change->after().exists() ? Side::After : Side::Before;
        const int size = change == changes.end() ? 0 : change->linesOn(side).size();
        const int first = section.heading.captured(2).toInt();
        if (first < 1 || first > size || section.text.isEmpty()) {
            remainder.append(QString(section.heading.captured() + u' ' + section.text).trimmed());
        } else {
            const int last = std::clamp(section.heading.captured(3).toInt(), first, size);
            LineComment comment =
                newComment(change - changes.begin(), *change, side, {first - 1, last - first + 1});
            comment.remarks = {{Remark::Author::Reviewer, section.text}};
            findings.comments.append(comment);
        }
        remainder.append(section.rest);
    }
    remainder.removeAll(QString());
    findings.remainder = remainder.join(u"\n\n");
    return findings;
}

} // namespace systole
