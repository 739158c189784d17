#include "tests/support/TestMain.h"
#include "ui/diff/LineWrap.h"
#include "ui/diff/WordChanges.h"

#include <QRandomGenerator>

using namespace systole;

namespace {

FileChange randomChange(QRandomGenerator &random)
{
    QByteArray before;
    QByteArray after;
    for (int line = random.bounded(60); line > 0; --line) {
        const int fate = random.bounded(16);
        before += fate == 0 ? QByteArray() : QByteArray::number(line) + '\n';
        after += fate == 1 ? QByteArray() : QByteArray::number(fate == 2 ? -line : line) + '\n';
    }
    return {u"/f"_s, TextFile().withContent(before), TextFile().withContent(after)};
}

class DiffRowsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyLineIsShownOrFoldedExactlyOnce()
    {
        QRandomGenerator random(3);
        for (int round = 0; round < 500; ++round) {
            const FileChange change = randomChange(random);
            int before = 0;
            int after = 0;
            LineCounts changed;
            for (const DiffRow &row :
                 diffRows(change, round % 2 ? DiffStyle::Split : DiffStyle::Unified, {0})) {
                const int lines = std::max(1, row.hiddenLines);
                const int isChange = row.kind == DiffRow::Kind::Change ? 1 : 0;
                if (row.before != DiffRow::none) {
                    QCOMPARE(std::exchange(before, before + lines), row.before);
                    changed.removed += isChange;
                }
                if (row.after != DiffRow::none) {
                    QCOMPARE(std::exchange(after, after + lines), row.after);
                    changed.added += isChange;
                }
            }
            QCOMPARE(before, change.baseLines().size());
            QCOMPARE(after, change.proposedLines().size());
            QCOMPARE(changed, countLines(change.hunks()));
        }
    }

    void wrappingShowsEveryByteOfALineOnce()
    {
        const QByteArrayList characters{"a", "b", " ", "\t", "é", "中", "🙂", "\xe9"};
        QRandomGenerator random(6);
        for (int round = 0; round < 300; ++round) {
            QByteArray line;
            for (int count = random.bounded(200); count > 0; --count)
                line += characters[random.bounded(characters.size())];
            const int columns = 4 + random.bounded(40);
            QString joined;
            int end = 0;
            for (const LinePiece &piece : wrapLine(line, columns)) {
                QCOMPARE(std::exchange(end, piece.byteEnd()), piece.byteStart);
                QCOMPARE(piece.textStart, joined.size());
                joined += QString::fromUtf8(line.sliced(piece.byteStart, piece.byteCount));
                QVERIFY(joined.size() - piece.textStart <= columns);
            }
            QCOMPARE(joined, QString::fromUtf8(line));
        }
    }

    void changedWordsAreMarkedInRelatedLinesOnly()
    {
        const WordChanges changes =
            changedWords(u"def delay(self, n=3):"_s, u"def delay(self, n=10, hint):"_s);
        QCOMPARE(changes.before, QList<TextRange>({{18, 1}}));
        QCOMPARE(changes.after, QList<TextRange>({{18, 8}}));
        QVERIFY(
            changedWords(u"        return something"_s, u"        # entirely different"_s).after.isEmpty());
    }
};

SYSTOLE_TEST(DiffRowsTest)

} // namespace

#include "DiffRowsTest.moc"
