#include "core/changes/HunkText.h"
#include "core/changes/Rebase.h"
#include "tests/support/TestMain.h"

#include <QRandomGenerator>

using namespace systole;

namespace {

TextFile fileOf(const QByteArray &bytes)
{
    return *TextFile::decode(bytes);
}

FileChange changeOf(const QByteArray &before, const QByteArray &after)
{
    return {u"/f"_s, fileOf(before), fileOf(after)};
}

/// Changes, drops or doubles random lines, and prefixes each new or changed line with `mark`.
QByteArray scrambled(const QByteArray &text, char mark, QRandomGenerator &random)
{
    QByteArray result;
    for (const QByteArray &line : splitLines(text)) {
        const int fate = random.bounded(20);
        result += fate == 0 ? QByteArray() : fate == 1 ? mark + line : fate == 2 ? mark + line + line : line;
    }
    return random.bounded(5) == 0 ? result.left(result.size() - 1) : result;
}

class HunksTest : public QObject
{
    Q_OBJECT

private slots:
    void anEditKeepsTheOtherBytes_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("proposed");
        QTest::addColumn<QString>("found");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QByteArray>("expected");

        QTest::newRow("CRLF") << "a\r\nb\r\nc\r\n"_ba << "a\r\nB\r\nc\r\n"_ba << "B" << "x\ny"
                              << "x\r\ny\r\n"_ba;
        QTest::newRow("mixed ends") << "a\n"_ba << "A\r\nB\nC\r\n"_ba << "B" << "x" << "A\r\nx\nC\r\n"_ba;
        QTest::newRow("no last end") << "a\r\nb"_ba << "a\r\nB"_ba << "B" << "x\ny" << "x\r\ny"_ba;
        QTest::newRow("last end deleted") << "a\nb\n"_ba << "A\nb\n"_ba << "A\n" << "x" << "x\n"_ba;
        QTest::newRow("all deleted") << "a\nb\n"_ba << "A\nb\n"_ba << "A\n" << "" << ""_ba;
        QTest::newRow("into a deletion") << "a\r\nb\r\n"_ba << "b\r\n"_ba << "" << "x" << "x\r\n"_ba;
        QTest::newRow("into an emptied file") << "a\r\n"_ba << ""_ba << "" << "x" << "x\r\n"_ba;
        QTest::newRow("Latin-1") << "caf\xe9 1\n"_ba << "caf\xe9 2\n"_ba << "2" << "3" << "caf\xe9 3\n"_ba;
        QTest::newRow("lone CR") << "a\r1\n"_ba << "a\r2\n"_ba << "2" << "é" << "a\ré\n"_ba;
        QTest::newRow("separators") << "a\n"_ba << "\u2028\u2029 2\n"_ba << "2" << "3"
                                    << "\u2028\u2029 3\n"_ba;
        QTest::newRow("a mark inside") << "a\nb\n"_ba << "a\n\ufeff2\n"_ba << "2" << "3" << "\ufeff3\n"_ba;
    }

    void anEditKeepsTheOtherBytes()
    {
        QFETCH(const QByteArray, before);
        QFETCH(const QByteArray, proposed);
        QFETCH(const QString, found);
        QFETCH(const QString, typed);
        const FileChange change = changeOf(before, proposed);
        const HunkText hunk = *HunkText::of(change, 0);
        QCOMPARE(*hunk.linesFor(hunk.text()), change.spliceOf(0).lines);
        QTEST(hunk.linesFor(hunk.text().replace(found, typed))->join(), "expected");
    }

    void whatCannotBeEditedIsRefused()
    {
        QCOMPARE(HunkText::of(changeOf("\xe9\na\n", "\xe9\nb\n"), 0)->linesFor(u"é"_s).error().kind,
                 ErrorKind::NotText);
        QCOMPARE(HunkText::of(changeOf("a", "b"), 0)->linesFor(u"a\0"_s).error().kind, ErrorKind::NotText);
        QCOMPARE(HunkText::of(changeOf("a", QByteArray(300'000, 'b')), 0).error().kind, ErrorKind::TooLarge);
    }

    void aSaveMovesTheHunks()
    {
        const Rebased rebased = rebase(changeOf("a\nb\nc\nd\n", "A\nb\nc\nD\n"),
                                       fileOf("\xef\xbb\xbftop\na\nnext\nb\nc\nmine\n"));
        QCOMPARE(rebased.collisions, QList({false, true}));
        QCOMPARE(rebased.change.withHunks({true, false}).encode(), "\xef\xbb\xbftop\nA\nnext\nb\nc\nmine\n");
        QCOMPARE(rebased.change.proposed().content(), "top\nA\nnext\nb\nc\nD\n");
    }

    void hunksFollowASaveThatOnlyReformats()
    {
        const FileChange change = changeOf("a\nb\nc\nd\n", "A\nb\nC\nC\nd\n");
        const Rebased converted = rebase(change, fileOf("a\r\nb\r\nc\r\nd\r\n"));
        QCOMPARE(converted.collisions, QList({false, false}));
        QCOMPARE(converted.change.proposed().content(), "A\r\nb\r\nC\r\nC\r\nd\r\n");

        const Rebased indented = rebase(change, fileOf(" a\n b\n c\n d\n"));
        QCOMPARE(indented.collisions, QList({true, true}));
        QCOMPARE(indented.change.proposed().content(), "A\n b\nC\nC\n d\n");
    }

    void aFileThatCameOrWentCollides()
    {
        QCOMPARE(rebase(changeOf("a\n", "a\nb\n"), std::nullopt).collisions, {true});
        const Rebased rebased = rebase({u"/f"_s, std::nullopt, fileOf("new\n")}, fileOf("mine\n"));
        QCOMPARE(rebased.collisions, {true});
        QCOMPARE(rebased.change.proposed().content(), "new\n");
    }

    void hunksThatDoNotCollideLoseNothingThatWasSaved()
    {
        QRandomGenerator random(11);
        QByteArray base;
        for (int line = 0; line < 20; ++line)
            base += QByteArray::number(line) + ";\n";
        for (int round = 0; round < 2000; ++round) {
            const FileChange change = changeOf(base, scrambled(base, 'm', random));
            const QByteArray saved = scrambled(base, 'u', random);
            const Rebased rebased = rebase(change, fileOf(saved));
            QCOMPARE(rebased.change.hunks().size(), change.hunks().size());
            QCOMPARE(rebased.change.withHunks({}).content(), saved);

            QList<bool> clean;
            for (const bool collides : rebased.collisions)
                clean.append(!collides);
            const QByteArray merged = rebased.change.withHunks(clean).content();
            QCOMPARE(merged.count('u'), saved.count('u'));
            for (const QByteArray &line : splitLines(merged))
                QVERIFY2(line.count(';') <= 1, merged);
        }
    }
};

SYSTOLE_TEST(HunksTest)

} // namespace

#include "HunksTest.moc"
