#include "ui/review/ReviewFilter.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

QList<QSet<int>> ReviewFilter::hiddenIn(const ReviewModel &review) const
{
    const QStringList words = path.split(u' ', Qt::SkipEmptyParts);
    QList<QSet<int>> hidden(review.changes().size());
    for (int file = 0; file < hidden.size(); ++file) {
        const FileChange &change = review.changes()[file];
        const bool isWanted = std::ranges::all_of(words, [&](const QString &word) {
            return review.nameOf(review.fileShownAs(file, Side::Before)).contains(word, Qt::CaseInsensitive)
                || review.nameOf(file).contains(word, Qt::CaseInsensitive);
        });
        for (int hunk = 0; hunk < change.hunks().size(); ++hunk) {
            if (!isWanted || (showsOnlyNew && !review.progressOf({file, hunk}).isNew)
                || (hidesWhitespace && changesOnlyWhitespace(change, hunk)))
                hidden[file].insert(hunk);
        }
    }
    return hidden;
}

bool changesOnlyWhitespace(const FileChange &change, int hunk)
{
    const auto simplified = [&](Side side) {
        const LineRange &range = change.hunks()[hunk].on(side);
        QByteArrayList lines = change.linesOn(side).sliced(range.start, range.count);
        for (QByteArray &line : lines)
            line = line.simplified();
        lines.removeAll(QByteArray());
        return lines;
    };
    return change.isPlainEdit() && change.base() && simplified(Side::Before) == simplified(Side::After);
}

bool looksGenerated(const FileChange &change)
{
    static const QRegularExpression name(
        uR"((\.lock|\.lockfile|-lock\.(json|yaml)|\.lock\.(json|hcl)|/npm-shrinkwrap\.json|/go\.sum|/Package\.resolved)"
        R"(|\.min\.(js|css)|\.(js|css)\.map|\.pb\.(go|cc|h)|_pb2(_grpc)?\.pyi?|\.snap)\z)"_s);
    static const QRegularExpression marker(uR"(@generated\b|\b[Gg]enerated\b.*\bDO NOT EDIT\b)"_s);
    // Only the file as it was counts, so that a change cannot fold itself away by adding such a line.
    const QByteArray start = change.before().bytes.left(1000);
    return change.path().contains(name) || QString::fromLatin1(start).contains(marker);
}

} // namespace systole
