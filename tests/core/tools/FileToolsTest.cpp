#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"

#include <QImage>

#include <sys/stat.h>

using namespace systole;
using namespace systole::testing;

namespace {

QString search(ToolFixture &fixture, const QString &tool, const QByteArray &input)
{
    return fixture.run(call(tool, json(input))).text.trimmed();
}

QStringList sortedLines(const QString &text)
{
    QStringList lines = text.split(u'\n');
    lines.sort();
    return lines;
}

class FileToolsTest : public QObject
{
    Q_OBJECT

private slots:
    void aTrackedFileInAnIgnoredFolderIsFoundOnce()
    {
        ToolFixture fixture;
        fixture.scratch.shell(
            u"git init -q; echo '/*' > .gitignore; mkdir -p a/b; echo x > a/b/c; git add -f a"_s);
        for (const char *input :
             {"{'pattern': 'x'}", "{'pattern': 'x', 'path': 'a'}", "{'pattern': 'x', 'path': 'a/b'}"})
            QCOMPARE(fixture.run(call(u"Grep"_s, json(input))).text.count(u"a/b/c"_s), 1);
    }

    void readShowsEveryFormOfAFileAlike()
    {
        ToolFixture fixture;
        const QByteArray utf16 =
            QStringEncoder(QStringConverter::Utf16BE, QStringEncoder::Flag::WriteBom)(u"é\r\n中\r\n");
        for (const QByteArray &bytes : {"é\n中\n"_ba, "é\r\n中"_ba, "\xef\xbb\xbfé\n中\n"_ba, utf16})
            QCOMPARE(fixture.run(readCall(fixture.scratch.write(u"файл 1.txt"_s, bytes))).text,
                     u"1\té\n2\t中\n"_s);
    }

    void readPagesThroughALongFile()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"a"_s, "x\n"_ba.repeated(2500));
        QVERIFY(fixture.run(readCall(u"a"_s))
                    .text.endsWith(u"2000\tx\n[Lines 1-2000 of 2500. Go on with offset 2001.]\n"));
        QCOMPARE(fixture.run(readCall(u"a"_s, json("{'offset': 2499, 'limit': 5}"))).text,
                 u"2499\tx\n2500\tx\n"_s);
        fixture.scratch.write(u"b"_s, "a" + "🙂"_ba.repeated(500'000));
        const QString cut = fixture.run(readCall(u"b"_s)).text;
        QVERIFY(cut.size() < 2100 && cut.isValidUtf16());
    }

    void badCallsAreExplained_data()
    {
        QTest::addColumn<ToolCall>("bad");
        QTest::newRow("no tool named Nope. The tools are: Read") << call(u"Nope"_s, {});
        QTest::newRow("`file_path` is required") << call(u"Read"_s, {});
        QTest::newRow("`limit` must be of type integer, not string")
            << readCall(u"a"_s, json("{'limit': 'five'}"));
        QTest::newRow("`todos[0].status` must be one of")
            << call(u"TodoWrite"_s, json("{'todos': [{'content': 'x', 'status': 'done'}]}"));
        QTest::newRow("not a valid JSON object") << ToolCall{u"x"_s, u"Read"_s, {}, true};
        QTest::newRow("No such file") << readCall(u"absent"_s);
        QTest::newRow("is a folder") << readCall(u"."_s);
        QTest::newRow("FIFO") << readCall(u"fifo"_s);
        QTest::newRow("not a regular file") << writeCall(u"fifo"_s, u"x"_s);
        QTest::newRow("neither a file nor a folder")
            << call(u"Grep"_s, json("{'pattern': 'x', 'path': 'fifo'}"));
        QTest::newRow("binary file") << readCall(u"binary"_s);
        QTest::newRow("not a text file") << editCall(u"binary"_s, u"a"_s, u"b"_s);
        QTest::newRow("the limit is 32 MiB") << readCall(u"huge"_s);
        QTest::newRow("damaged") << readCall(u"cut.png"_s);
        QTest::newRow("past the end") << readCall(u"a"_s, json("{'offset': 9}"));
        QTest::newRow("regex parse error") << call(u"Grep"_s, json("{'pattern': '('}"));
        QTest::newRow("NUL character") << readCall(u"a\0b"_s);
        QTest::newRow("Use Write to create it") << editCall(u"absent"_s, u"a"_s, u"b"_s);
        QTest::newRow("names a folder") << writeCall(u"new/"_s, {});
        QTest::newRow("Read it in full") << writeCall(u"a"_s, u"x"_s);
    }

    void badCallsAreExplained()
    {
        QFETCH(ToolCall, bad);
        ToolFixture fixture;
        fixture.scratch.write(u"a"_s, "1\n");
        fixture.scratch.write(u"binary"_s, "a\0b"_ba);
        fixture.scratch.write(u"cut.png"_s, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"_ba);
        QVERIFY(QFile::resize(fixture.scratch.write(u"huge"_s, {}), qint64(5) << 30));
        QCOMPARE(::mkfifo(QFile::encodeName(fixture.scratch.path(u"fifo"_s)).constData(), 0600), 0);

        const ToolResult result = fixture.run(bad);
        QVERIFY(result.isError);
        VERIFY_CONTAINS(result.text, QString::fromUtf8(QTest::currentDataTag()));
    }

    void anImageIsKnownByItsContentAndScaled()
    {
        ToolFixture fixture;
        QImage wide(4000, 100, QImage::Format_RGB32);
        wide.fill(Qt::red);
        QVERIFY(wide.save(fixture.scratch.path(u"really-png.JPG"_s), "png"));
        const Image image = fixture.run(readCall(u"really-png.JPG"_s)).images.value(0);
        QCOMPARE(image.mediaType, u"image/png"_s);
        QCOMPARE(QImage::fromData(image.data, "png").size(), QSize(2000, 50));

        const ToolResult fake = fixture.run(readCall(fixture.scratch.write(u"404.png"_s, "<html>")));
        QCOMPARE(fake.text, u"1\t<html>\n"_s);
        QVERIFY(fake.images.isEmpty());
    }

    void globSkipsWhatGitIgnores()
    {
        ToolFixture fixture;
        for (const QString &name :
             {u"a.h"_s, u"src/b c.cpp"_s, u"src/deep/d.h"_s, u".hidden/e.h"_s, u"build/f.h"_s, u".git/g.h"_s})
            fixture.scratch.write(name, {});
        fixture.scratch.write(u".gitignore"_s, "build\n");
        const auto glob = [&fixture](const QByteArray &input) {
            return sortedLines(search(fixture, u"Glob"_s, input)).join(u'|');
        };

        QCOMPARE(glob("{'pattern': '*.h'}"), u".hidden/e.h|a.h|src/deep/d.h"_s);
        QCOMPARE(glob("{'pattern': 'src/**/*.{h,cpp}'}"), u"src/b c.cpp|src/deep/d.h"_s);
        QCOMPARE(glob("{'pattern': './*.h'}"), u"a.h"_s);
        VERIFY_CONTAINS(glob("{'pattern': 'missing/**/*.h'}"), u"No file matches"_s);
        VERIFY_CONTAINS(glob("{'pattern': 'a.h/*'}"), u"No file matches"_s);
        QCOMPARE(glob("{'pattern': '" + fixture.scratch.root().toUtf8() + "/src/[a-c]*'}"), u"src/b c.cpp"_s);
        QCOMPARE(glob("{'pattern': '*', 'path': 'build'}"), u"build/f.h"_s);
        VERIFY_LACKS(glob("{'pattern': '**/*'}"), u"build"_s);
    }

    void grepHasThreeModes()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"a:1.py"_s, "one\r\n--Two\r\nthree\r\n");
        fixture.scratch.write(u"b.txt"_s, "two two\ntwo\n");
        const auto grep = [&fixture](const QByteArray &input) { return search(fixture, u"Grep"_s, input); };

        QCOMPARE(grep("{'pattern': '--Two$'}"), u"a:1.py"_s);
        QCOMPARE(grep("{'pattern': 'two', '-i': true, 'output_mode': 'count'}"), u"a:1.py:1\nb.txt:2"_s);
        QCOMPARE(grep("{'pattern': 'Two', 'output_mode': 'content', '-B': 1, 'type': 'py'}"),
                 u"a:1.py\n1-one\n2:--Two"_s);
        QCOMPARE(grep("{'pattern': 'one.*Two', 'multiline': true, 'glob': '*.py'}"), u"a:1.py"_s);
        QCOMPARE(grep("{'pattern': 'two', 'output_mode': 'content', '-n': false, 'offset': 1}"),
                 u"b.txt\ntwo"_s);
        VERIFY_CONTAINS(grep("{'pattern': 'e', 'output_mode': 'content', 'head_limit': 1}"),
                        u"Go on with offset 1"_s);
        QCOMPARE(grep("{'pattern': '^t', 'output_mode': 'content'}"),
                 u"a:1.py\n3:three\n\nb.txt\n1:two two\n2:two"_s);
        QCOMPARE(grep("{'pattern': 'absent', 'path': 'b.txt'}"), u"No matches."_s);
        fixture.scratch.write(u"c"_s, "x\n2\n3\nx\n");
        QCOMPARE(grep("{'pattern': 'x', 'output_mode': 'content', '-A': 1}"), u"c\n1:x\n2-2\n--\n4:x"_s);
    }

    void grepsGlobNarrowsAndNeverWidens()
    {
        ToolFixture fixture;
        for (const QString &name :
             {u"a.js"_s, u"a.min.js"_s, u"src/b.ts"_s, u"node_modules/c.js"_s, u".env"_s})
            fixture.scratch.write(name, "token\n");
        fixture.scratch.write(u".gitignore"_s, "*.min.js\nnode_modules\n.env\n");
        const auto grep = [&fixture](const QByteArray &more) {
            return sortedLines(search(fixture, u"Grep"_s, "{'pattern': 'token', " + more + '}')).join(u'|');
        };
        QCOMPARE(grep("'glob': '**/*'"), u"a.js|src/b.ts"_s);
        QCOMPARE(grep("'glob': '*.{js,ts}'"), u"a.js|src/b.ts"_s);
        QCOMPARE(grep("'glob': '!*.js'"), u"src/b.ts"_s);
        QCOMPARE(grep("'glob': 'src/*', 'path': 'src'"), u"src/b.ts"_s);
        VERIFY_CONTAINS(grep("'glob': 'src/[z-a].ts'"), u"bad [range]"_s);

        fixture.scratch.write(u"log"_s, "\0\ntoken\n"_ba);
        QCOMPARE(grep("'path': 'log', 'output_mode': 'content'"), u"2:token|log"_s);
    }

    void anEmptySearchNamesWhatItSkipped()
    {
        ToolFixture fixture;
        fixture.scratch.write(u".gitignore"_s, "backend/\n");
        fixture.scratch.write(u"backend/a.py"_s, "walnut\n");
        fixture.scratch.write(u"../outside/a.py"_s, "walnut\n");
        fixture.scratch.shell(
            u"git init -q; git init -q backend; git init -q searched; mkdir app; ln -s ../../outside app/ui"_s);
        for (const QString &text : {search(fixture, u"Grep"_s, "{'pattern': 'walnut'}"),
                                    search(fixture, u"Glob"_s, "{'pattern': '*.py'}")})
            VERIFY_CONTAINS(text, u"Linked folders: app/ui. Ignored repositories: backend."_s);
    }

    void aWrongPathNamesItsNeighbour()
    {
        ToolFixture fixture;
        fixture.setRules("{'defaultMode': 'acceptEdits', 'deny': ['Read(hidden.txt)']}");
        for (const QString &name : {u"src/parser.tsx"_s, u"at 3\u202fPM.txt"_s, u"hidden.txt"_s})
            fixture.scratch.write(name, "x\n");
        for (const ToolCall &wrong :
             {readCall(u"src/parser.js"_s), readCall(u"Src/parser.tsx"_s), readCall(u"lib/parser.tsx"_s),
              editCall(u"src/parsre.tsx"_s, u"x"_s, u"y"_s),
              call(u"Grep"_s, json("{'pattern': 'x', 'path': 'srcs/parser.tsx'}"))})
            VERIFY_CONTAINS(fixture.run(wrong).text, u" src/parser.tsx"_s);
        VERIFY_CONTAINS(fixture.run(readCall(u"at 3 PM.txt"_s)).text, u"at 3\u202fPM.txt"_s);
        VERIFY_LACKS(fixture.run(readCall(u"hiden.txt"_s)).text, u"hidden"_s);
    }

    void writeNeverClaimsWhatTheFileDoesNotHold()
    {
        ToolFixture fixture;
        fixture.run(writeCall(u"a"_s, u"1\n2\n3\n"_s));
        fixture.scratch.write(u"a"_s, "1\n2\n3\njunk\n");
        QVERIFY(fixture.run(writeCall(u"a"_s, u"1\n2\n3\n"_s)).isError);
        VERIFY_CONTAINS(fixture.run(writeCall(u"a"_s, u"one\n2\n3\n"_s)).text,
                        u"differs from your text from line 4"_s);
    }

    void aByteOrderMarkIsWrittenOnce()
    {
        ToolFixture fixture;
        for (const QString &text : {u"\ufeffa,b\n"_s, u"\ufeffc,d\n"_s, u"e,f\n"_s}) {
            QVERIFY(!fixture.run(writeCall(u"a.csv"_s, text)).isError);
            QCOMPARE(fixture.scratch.read(u"a.csv"_s), "\xef\xbb\xbf" + text.right(4).toUtf8());
        }
    }

    void searchesLeaveOutWhatMayNotBeRead()
    {
        ToolFixture fixture;
        fixture.setRules("{'deny': ['Read(secrets/**)'], 'ask': ['Read(.env)']}");
        for (const QString &name : {u"secrets/a"_s, u".env"_s, u"open"_s, u"../outside/b"_s})
            fixture.scratch.write(name, "token\n");
        QVERIFY(QFile::link(u"../outside"_s, fixture.scratch.path(u"door"_s)));
        QCOMPARE(search(fixture, u"Grep"_s, "{'pattern': 'token', 'output_mode': 'content'}"),
                 u"open\n1:token"_s);
        QCOMPARE(search(fixture, u"Glob"_s, "{'pattern': '*'}"), u"open"_s);
    }

    void writeCannotUndoWhatTheUserSaved()
    {
        ToolFixture fixture;
        fixture.run(readCall(fixture.scratch.write(u"a"_s, "1\r\n2\r\n3\r\n4\r\n5\r\n")));
        fixture.scratch.write(u"a"_s, "1\r\n2\r\n3\r\n4\r\nmine\r\n");
        QVERIFY(!fixture.run(editCall(u"a"_s, u"1"_s, u"one"_s)).isError);
        QVERIFY(!fixture.run(writeCall(u"a"_s, u"ONE\n2\n3\n4\n5\n"_s)).isError);
        QCOMPARE(fixture.scratch.read(u"a"_s), "ONE\r\n2\r\n3\r\n4\r\nmine\r\n");

        VERIFY_CONTAINS(fixture.run(writeCall(u"a"_s, u"ONE\n2\n3\n4\nfive\n"_s)).text, u"Read it again"_s);
        QCOMPARE(fixture.scratch.read(u"a"_s), "ONE\r\n2\r\n3\r\n4\r\nmine\r\n");
    }

    void writeNeedsEveryLineToHaveBeenSeen()
    {
        ToolFixture fixture;
        fixture.run(readCall(fixture.scratch.write(u"a"_s, "1\n2\n"), json("{'limit': 1}")));
        QVERIFY(fixture.run(writeCall(u"a"_s, u"x"_s)).isError);
        fixture.run(readCall(u"a"_s, json("{'offset': 2}")));
        QVERIFY(!fixture.run(writeCall(u"a"_s, u"x"_s)).isError);
    }
};

SYSTOLE_TEST(FileToolsTest)

} // namespace

#include "FileToolsTest.moc"
