#include "ui/diff/DiffSearch.h"

#include <QStringMatcher>

namespace systole {

QList<DiffMatch> findInDiff(const QList<DiffFile> &files, const QString &phrase)
{
    const QStringMatcher matcher(phrase, Qt::CaseInsensitive);
    QList<DiffMatch> matches;
    for (int index = 0; index < files.size() && !phrase.isEmpty(); ++index) {
        const DiffFile &file = files[index];
        int hunk = 0;
        for (const DiffRow &row : file.isHidden() ? QList<DiffRow>() : file.rowsIn(DiffStyle::Compact)) {
            hunk = std::max(hunk, row.hunk);
            const auto line = row.lineNearest(Side::After);
            if (!line || file.hiddenHunks.contains(row.hunk))
                continue;
            const QString text = QString::fromUtf8(file.change.linesOn(line->side)[line->index]);
            for (qsizetype start = matcher.indexIn(text); start >= 0;
                 start = matcher.indexIn(text, start + phrase.size())) {
                if (matches.size() == maxDiffMatches)
                    return matches;
                matches.append({{index, hunk}, *line, {int(start), int(phrase.size())}});
            }
        }
    }
    return matches;
}

} // namespace systole
