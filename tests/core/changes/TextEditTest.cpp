#include "core/changes/TextEdit.h"
#include "core/changes/ChangeSet.h"
#include "tests/support/TestMain.h"

#include <QRandomGenerator>

using namespace systole;

namespace {

QByteArray encodedAs(QStringConverter::Encoding encoding, const QString &text)
{
    return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text);
}

QByteArray randomText(QRandomGenerator &random)
{
    const QByteArrayList lines{"a\n", "b\n", "a\r\n", "\n", "caf\xe9\n", "\tc\n"};
    QByteArray text;
    for (int count = random.bounded(12); count > 0; --count)
        text += lines[random.bounded(lines.size())];
    return random.bounded(4) == 0 ? text + "end" : text;
}

class TextEditTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsEveryOtherByte_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("oldText");
        QTest::addColumn<QString>("newText");
        QTest::addColumn<QByteArray>("after");

        QTest::newRow("CRLF") << "a\r\nb\r\nc\r\n"_ba << "a\nb" << "1\n2\n3" << "1\r\n2\r\n3\r\nc\r\n"_ba;
        QTest::newRow("CRLF, written out") << "a\r\nb\r\n"_ba << "a\r\nb" << "1\r\nb" << "1\r\nb\r\n"_ba;
        QTest::newRow("mixed ends in the match")
            << "a\r\nb\nc\r\n"_ba << "a\nb\nc" << "a\nB\nc" << "a\r\nB\nc\r\n"_ba;
        QTest::newRow("a line added at the top") << "a\r\n"_ba << "a" << "0\na" << "0\r\na\r\n"_ba;
        QTest::newRow("a line added to an open end") << "a\r\nb"_ba << "b" << "b\nc" << "a\r\nb\r\nc"_ba;
        QTest::newRow("a lone CR") << "a\rb\n"_ba << "b" << "c" << "a\rc\n"_ba;
        QTest::newRow("BOM") << "\xef\xbb\xbfx y\n"_ba << "x" << "z" << "\xef\xbb\xbfz y\n"_ba;
        QTest::newRow("Latin-1 in the same line")
            << "n = 1 # caf\xe9\r\n"_ba << "n = 1" << "n = 2" << "n = 2 # caf\xe9\r\n"_ba;
        QTest::newRow("other scripts") << "名前 = '🙂'\n"_ba << "🙂" << "привет" << "名前 = 'привет'\n"_ba;
        QTest::newRow("no substitutions") << "x\n"_ba << "x" << "$& \\1 %1" << "$& \\1 %1\n"_ba;
        for (const auto encoding :
             {QStringConverter::Utf16LE, QStringConverter::Utf16BE, QStringConverter::Utf32LE})
            QTest::newRow(QStringConverter::nameForEncoding(encoding))
                << encodedAs(encoding, u"a\r\né 🙂\r\n"_s) << "a" << "中\nb"
                << encodedAs(encoding, u"中\r\nb\r\né 🙂\r\n"_s);
    }

    void keepsEveryOtherByte()
    {
        QFETCH(QByteArray, before);
        QFETCH(QString, oldText);
        QFETCH(QString, newText);
        const TextFile file = TextFile::decode(before).value();
        QTEST(file.withContent(replaceText(file.content(), {oldText, newText}).value()).encode(), "after");
    }

    void saysWhyAnEditDoesNotFit_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("oldText");
        QTest::addColumn<QString>("cause");

        QTest::newRow("absent") << "a\n"_ba << "b" << "was not found";
        QTest::newRow("several") << "x\ny\nx\n"_ba << "x" << "matches 2 places, at lines 1, 3";
        QTest::newRow("overlapping") << "aaa\n"_ba << "aa" << "matches 2 places";
        QTest::newRow("tabs") << "top\n\tif x:\n\t\tgo()\n"_ba << "  if x:\n    go()"
                              << "line 2 differs from it only in white space (tabs, indentation or line "
                                 "breaks). There the file has:\n\tif x:\n\t\tgo()";
        QTest::newRow("a later line")
            << "one\ntwo\nthree\n"_ba << "one\ntwo\n3" << "line 3 differs. There the file has:\nthree";
        QTest::newRow("curly quotes")
            << "a\nit’s\n"_ba << "it's" << "line 2: the file has ’ (U+2019) where old_string has ' (U+0027)";
        QTest::newRow("accents") << "cafe\u0301\n"_ba << "café"
                                 << "(U+0065 U+0301) where old_string has é (U+00E9)";
        QTest::newRow("trailing spaces")
            << "a  \nb\n"_ba << "a\nb" << "a trailing space where old_string has the end of the line";
        QTest::newRow("misremembered") << "1\n2\n3\nreturn total * rate;\n"_ba << "return totals * rates;"
                                       << "from line 3 on, is:\n3\nreturn total * rate;";
        QTest::newRow("unknown encoding") << "caf\xe9\n"_ba << "café" << "not valid UTF-8";
    }

    void saysWhyAnEditDoesNotFit()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, oldText);
        QFETCH(QString, cause);
        const auto result = replaceText(content, {oldText, u"new"_s});
        QVERIFY(!result);
        VERIFY_CONTAINS(result.error().message, cause);
    }

    void replacesEverywhereOnRequest()
    {
        QCOMPARE(replaceText("x\r\nyx\n", {u"x"_s, u"xx"_s, true}).value(), "xx\r\nyxx\n");
    }

    void aRewriteKeepsTheBytesOfRepeatedLines()
    {
        QCOMPARE(rewriteText("a\r\ncaf\xe9\r\nb\n", u"A\ncaf\ufffd\nb\n"_s).value(), "A\r\ncaf\xe9\r\nb\n");
        QVERIFY(!rewriteText("a\ncaf\xe9\n", u"a\ncaf\ufffd!\n"_s));
    }

    void refusesWhatIsNoText()
    {
        QCOMPARE(TextFile::decode("a\0b"_ba).error().kind, ErrorKind::NotText);
        QCOMPARE(TextFile::decode("\xff\xfe\x61\0\x62"_ba).error().kind, ErrorKind::NotText);
    }

    void anySelectionOfHunksChangesOnlyThose()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 2000; ++round) {
            const TextFile before = TextFile().withContent(randomText(random));
            const FileChange change(u"/f"_s, before, before.withContent(randomText(random)));
            const qsizetype count = change.hunks().size();
            QCOMPARE(change.withHunks(QList<bool>(count, true)).content(), change.proposed().content());
            QCOMPARE(change.withHunks(QList<bool>(count, false)).content(), before.content());

            QList<bool> accepted(count);
            QByteArrayList expected = change.baseLines();
            for (qsizetype index = count - 1; index >= 0; --index) {
                const Hunk &hunk = change.hunks()[index];
                accepted[index] = random.bounded(2) == 0;
                if (accepted[index])
                    expected = expected.first(hunk.before.start)
                        + change.proposedLines().sliced(hunk.after.start, hunk.after.count)
                        + expected.sliced(hunk.before.end());
            }
            QCOMPARE(change.withHunks(accepted).content(), expected.join());
        }
    }
};

SYSTOLE_TEST(TextEditTest)

} // namespace

#include "TextEditTest.moc"
