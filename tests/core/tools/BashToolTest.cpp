#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

#include <QRegularExpression>

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

QString firstMatch(const QString &text, const QString &pattern)
{
    return QRegularExpression(pattern).match(text).captured();
}

class BashToolTest : public QObject
{
    Q_OBJECT

private slots:
    void outputComesAsPlainText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("echo a; echo b >/dev/stderr; echo c") << "a\nb\nc\n";
        QTest::newRow("cat; read x; printf 'no %s' input") << "no input";
        QTest::newRow(R"(printf '\033[31mred\033[0m\0\r\n10%%\r100%%\n\xff')") << "red\n100%\n\ufffd";
        QTest::newRow("cat <<'E'\n$x 'y' 中\nE") << "$x 'y' 中\n";
        QTest::newRow("true") << "(no output)";
        QTest::newRow("printf x; exit 3") << "x\nExit code 3.";
        QTest::newRow("kill -9 $$") << "Exit code 137.";
        QTest::newRow("yes | head -1") << "y\n";
    }

    void outputComesAsPlainText()
    {
        ToolFixture fixture;
        QTEST(fixture.run(bashCall(QString::fromUtf8(QTest::currentDataTag()))).text, "text");
    }

    void theFolderCarriesOver()
    {
        ToolFixture fixture;
        VERIFY_CONTAINS(fixture.run(bashCall(u"mkdir 'a b' && cd 'a b'"_s)).text,
                        u"working directory is now"_s);
        QCOMPARE(fixture.run(bashCall(u"pwd"_s)).text.trimmed(), fixture.scratch.path(u"a b"_s));
        QVERIFY(QDir(fixture.scratch.path(u"a b"_s)).removeRecursively());
        QCOMPARE(fixture.run(bashCall(u"pwd"_s)).text.trimmed(), fixture.scratch.root());
    }

    void longOutputKeepsBothEndsAndAFile()
    {
        ToolFixture fixture;
        const QString text = fixture.run(bashCall(u"seq 100000"_s)).text;
        QVERIFY(text.startsWith(u"1\n2\n") && text.endsWith(u"\n100000\n") && text.size() < 31'000);
        QCOMPARE(
            fixture.run(readCall(firstMatch(text, uR"(/.*\.log)"_s), json("{'offset': 50000, 'limit': 1}")))
                .text.left(12),
            u"50000\t50000\n"_s);
    }

    void longOutputKeepsItsFailures()
    {
        ToolFixture fixture;
        fixture.scratch.write(
            u"t.sh"_s,
            "yes 'test_it_failed: Error: handled PASSED' | head -n 60000; echo 'a.c:3: error: no walnut';"
            "echo '  crack();'; seq 300000; echo 'test_b FAILED'; seq 9000; exit $1");
        for (const int code : {0, 1}) {
            const QString text = fixture.run(bashCall(u"sh t.sh %1"_s.arg(code))).text;
            VERIFY_CONTAINS(text, u"\na.c:3: error: no walnut\n  crack();\n"_s);
            VERIFY_CONTAINS(text, u"\ntest_b FAILED\n"_s);
            VERIFY_CONTAINS(text, u"\n9000\n"_s);
            VERIFY_CONTAINS(text, u"The whole output is in "_s);
            QVERIFY(code == 0 ? text.size() < 7000 : text.size() > 25'000);
        }
    }

    void outputThatWasAskedForIsNotShortened()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"a"_s, "line\n"_ba.repeated(5000));
        QCOMPARE(fixture.run(bashCall(u"cat a"_s)).text.size(), 25'000);
    }

    void aProgressBarLeavesItsLastState()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"t.sh"_s,
                              "bar() { seq 50000 | tr '\\n' '\\r'; echo; }; bar; echo between; bar");
        QCOMPARE(fixture.run(bashCall(u"sh t.sh"_s)).text, u"50000\nbetween\n50000\n"_s);
    }

    void aFailedCommandCancelsEditsButNotReads()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"a"_s, "1\n");
        const auto results = fixture.run({bashCall(u"false"_s), writeCall(u"b"_s, {}), readCall(u"a"_s)});
        QVERIFY(!fixture.scratch.exists(u"b"_s));
        QCOMPARE(results[2].text, u"1\t1\n"_s);
    }

    void exitOneCanBeAnAnswer_data()
    {
        QTest::addColumn<bool>("failed");
        for (const char *command : {"grep x /dev/null", "cd . && test -e absent", "echo a | grep b",
                                    "[[ a == b ]]", "diff <(echo a) /dev/null"})
            QTest::newRow(command) << false;
        for (const char *command :
             {"false", "false && grep x /dev/null", "grep x absent", "grep x /dev/null; false"})
            QTest::newRow(command) << true;
    }

    void exitOneCanBeAnAnswer()
    {
        QFETCH(bool, failed);
        ToolFixture fixture;
        const auto results =
            fixture.run({bashCall(QString::fromUtf8(QTest::currentDataTag())), bashCall(u"touch next"_s)});
        QCOMPARE(results[0].isError, failed);
        QCOMPARE(fixture.scratch.exists(u"next"_s), !failed);
    }

    void aNamedTimeoutEndsTheWholeTree()
    {
        ToolFixture fixture;
        fixture.begin(
            {bashCall(u"echo so far; timeout 600 %1 & %2 | cat"_s.arg(sleeper(u"a"_s), sleeper(u"b"_s)),
                      json("{'timeout': 5000}"))});
        waitUntil([&fixture] { return fixture.scratch.exists(u"a"_s) && fixture.scratch.exists(u"b"_s); });
        fixture.clock.advance(5s);

        const ToolResult result = fixture.finish().first();
        QVERIFY(result.isError && result.text.startsWith(u"so far\n"));
        VERIFY_CONTAINS(result.text, u"Timed out after 5000 ms"_s);
        QVERIFY(!isRunning(fixture.scratch.path(u"a"_s)) && !isRunning(fixture.scratch.path(u"b"_s)));
    }

    void aSlowCommandShowsItsOutputAndMovesToTheBackground()
    {
        ToolFixture fixture;
        fixture.begin({bashCall(u"echo early; "_s + sleeper(u"pid"_s))});
        waitUntil([&fixture] {
            return !fixture.eventsOf<ToolProgress>().isEmpty() && fixture.scratch.exists(u"pid"_s);
        });
        QCOMPARE(fixture.eventsOf<ToolProgress>().first().tail, u"early\n"_s);
        fixture.clock.advance(2min);

        const ToolResult result = fixture.finish().first();
        QVERIFY(!result.isError && isRunning(fixture.scratch.path(u"pid"_s)));
        QCOMPARE(fixture.run(readCall(firstMatch(result.text, uR"(/.*\.log)"_s))).text, u"1\tearly\n"_s);

        const ToolCall stop = call(u"TaskStop"_s, {{u"task_id"_s, firstMatch(result.text, u"job-\\w+"_s)}});
        QVERIFY(!fixture.run(stop).isError);
        QVERIFY(!isRunning(fixture.scratch.path(u"pid"_s)));
        QCOMPARE(fixture.shell.takeReminders(), QStringList());
        VERIFY_CONTAINS(fixture.run(stop).text, u"Running jobs: none"_s);
    }

    void theEndOfABackgroundJobProducesAReminder()
    {
        ToolFixture fixture;
        QVERIFY(!fixture.run(bashCall(u"exit 4"_s, json("{'run_in_background': true}"))).isError);
        waitUntil([&fixture] { return fixture.shell.backgroundJobIds().isEmpty(); });
        VERIFY_CONTAINS(fixture.shell.takeReminders().join(u' '), u"(exit 4) has ended with exit code 4"_s);
    }

    void whatACommandLeavesRunningEndsWithTheSession_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::newRow("with its output") << " &";
        QTest::newRow("without") << " >/dev/null 2>&1 &";
    }

    void whatACommandLeavesRunningEndsWithTheSession()
    {
        QFETCH(QString, ending);
        const Scratch kept;
        const QString pidFile = kept.path(u"../outside/pid"_s);
        {
            ToolFixture fixture;
            fixture.setRules("{'allow': ['Bash'], 'additionalDirectories': ['"
                             + kept.path(u"../outside"_s).toUtf8() + "']}");
            VERIFY_CONTAINS(fixture.run(bashCall(sleeper(pidFile) + ending)).text,
                            u"left processes running"_s);
            waitUntil([&pidFile] { return isRunning(pidFile); });
        }
        waitUntil([&pidFile] { return !isRunning(pidFile); });
    }

    void stopEndsTheCommandAndSkipsTheRest()
    {
        ToolFixture fixture;
        fixture.begin({bashCall(sleeper(u"pid"_s)), writeCall(u"a"_s, {}), readCall(u"pid"_s)});
        waitUntil([&fixture] { return fixture.scratch.exists(u"pid"_s); });
        fixture.executor().stop();
        const auto results = fixture.finish();
        QCOMPARE(std::ranges::count(results, true, &ToolResult::isError), 3);
        QVERIFY(!isRunning(fixture.scratch.path(u"pid"_s)) && !fixture.scratch.exists(u"a"_s));
    }
};

SYSTOLE_TEST(BashToolTest)

} // namespace

#include "BashToolTest.moc"
