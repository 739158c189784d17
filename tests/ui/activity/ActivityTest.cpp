#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/theme/Widgets.h"

#include <QDialog>
#include <QListView>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

QString verdictIn(WindowBench &bench, int row)
{
    auto *list = bench.find<QListView>(u"activity"_s);
    list->setCurrentIndex(list->model()->index(row, 0));
    return bench.find<RunLabel>(u"verdict"_s)->text();
}

class ActivityTest : public QObject
{
    Q_OBJECT

private slots:
    void eachCallShowsItsInputAndItsVerdict()
    {
        WindowBench bench;
        bench.scratch.write(u"../home/.config/systole/settings.json"_s,
                            R"json({"permissions": {"deny": ["Read(.env)"]}})json");
        bench.scratch.write(u"a"_s, "x");
        bench.server.say(
            {{readCall(u"a"_s, {{u"limit"_s, 5}})}, {readCall(u".env"_s)}, {bashCall(u"touch b"_s)}});
        bench.server.say(u"Done."_s);
        bench.send(u"Go"_s);
        bench.openDecision();
        QCOMPARE(verdictIn(bench, 3), u"Needs approval No rule matches"_s);
        bench.click(u"approve"_s);
        bench.waitForChat(u"Done."_s);

        QCOMPARE(verdictIn(bench, 3), u"You approved No rule matches"_s);
        QCOMPARE(verdictIn(bench, 2), u"Denied Matches Read(.env)"_s);
        QCOMPARE(verdictIn(bench, 1), u"Allowed Read-only"_s);
        bench.click(u"callInput"_s);
        QCOMPARE(bench.find<QPlainTextEdit>(u"callText"_s)->toPlainText(), u"file_path: a\nlimit: 5"_s);
        bench.click(u"closeDetails"_s);
        QVERIFY(!bench.visible<QWidget>(u"callText"_s));
    }

    void aReadDuringTheStreamIsCounted()
    {
        WindowBench bench;
        bench.window->resize(1440, 900);
        bench.scratch.write(u"a"_s, "x");
        const QByteArray body = sse({{readCall(u"a"_s)}, {Text{u"More."_s}}});
        bench.server.add({.body = body, .holdAt = body.lastIndexOf("event: content_block_stop")});
        bench.send(u"Go"_s);
        bench.waitForChat(u"Read a 1 line"_s);
        QCOMPARE(bench.find<RunLabel>(u"legend"_s)->text(),
                 u"Model Read 1 read ran while the model streamed"_s);
    }

    void aBackgroundJobCanBeStoppedAndTheModelIsTold()
    {
        WindowBench bench;
        bench.server.say({{bashCall(sleeper(u"job"_s), {{u"run_in_background"_s, true}})}});
        bench.server.say(u"Started."_s);
        bench.send(u"Go"_s);
        bench.openDecision();
        bench.click(u"approve"_s);
        bench.waitForChat(u"Started."_s);
        bench.waitUntilIdle();
        waitUntil([&bench] { return isRunning(bench.scratch.path(u"job"_s)); });
        QVERIFY(!bench.window->close());
        bench.click(u"dismiss"_s);

        bench.click(u"stopJob"_s);
        waitUntil([&bench] {
            return !isRunning(bench.scratch.path(u"job"_s)) && !bench.visible<QWidget>(u"jobs"_s);
        });
        bench.focusPrompt();
        bench.converse(u"And now?"_s, u"Gone."_s);
        QVERIFY(bench.server.requests().last().bytes.contains("was stopped by the user"));
    }

    void theInspectorSplitsTheCostAndNamesTheLastMiss()
    {
        WindowBench bench;
        bench.converse(u"Go"_s, u"One."_s);
        bench.server.say(u"<summary>Short.</summary>"_s);
        bench.send(u"/compact"_s);
        bench.waitForChat(u"Conversation compacted"_s);
        bench.waitUntilIdle();
        bench.converse(u"Again"_s, u"Two."_s);

        bench.click(u"gauge"_s);
        VERIFY_CONTAINS(bench.find<QLabel>(u"lastMiss"_s)->text(),
                        u"cost 1k tokens. The conversation's start had changed: Conversation compacted"_s);
        QStringList lines;
        for (const RunLabel *label : bench.find<QDialog>()->findChildren<RunLabel *>(u"line"_s))
            lines.append(label->text());
        QCOMPARE(lines.filter(u"Sonnet 5.6"),
                 QStringList({u"Conversation Sonnet 5.6 2k 6k 2k $0.02"_s,
                              u"Compaction Sonnet 5.6 1k 3k 1k $0.01"_s}));
        QVERIFY(lines.contains(u"Cache hit rate 75%"));
        QCOMPARE(lines.filter(u"Tool results"), {u"Tool results 0 0.0%"_s});
    }
};

SYSTOLE_TEST(ActivityTest)

} // namespace

#include "ActivityTest.moc"
