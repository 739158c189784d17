#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/widgets/Widgets.h"

#include <QDialog>
#include <QListView>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

QString verdictIn(WindowFixture &fixture, int row)
{
    auto *list = fixture.find<QListView>(u"activity"_s);
    list->setCurrentIndex(list->model()->index(row, 0));
    return fixture.find<SpanLabel>(u"verdict"_s)->text();
}

class ActivityTest : public QObject
{
    Q_OBJECT

private slots:
    void eachCallShowsItsInputAndItsVerdict()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                              R"json({"permissions": {"deny": ["Read(.env)"]}})json");
        fixture.scratch.write(u"a"_s, "x");
        fixture.server.say(
            {{readCall(u"a"_s, {{u"limit"_s, 5}})}, {readCall(u".env"_s)}, {realBashCall(u"touch b"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.send(u"Go"_s);
        fixture.openDecision();
        QCOMPARE(verdictIn(fixture, 3), u"Needs approval No rule allows this call"_s);
        fixture.click(u"approve"_s);
        fixture.waitForChat(u"Done."_s);

        QCOMPARE(verdictIn(fixture, 3), u"You approved No rule allows this call"_s);
        QCOMPARE(verdictIn(fixture, 2), u"Denied Matches Read(.env)"_s);
        QCOMPARE(verdictIn(fixture, 1), u"Allowed Read-only"_s);
        fixture.click(u"callInput"_s);
        QCOMPARE(fixture.find<QPlainTextEdit>(u"callText"_s)->toPlainText(), u"file_path: a\nlimit: 5"_s);
        fixture.click(u"closeDetails"_s);
        QVERIFY(!fixture.visible<QWidget>(u"callText"_s));
    }

    void aReadDuringTheStreamIsCounted()
    {
        WindowFixture fixture;
        fixture.window->resize(1440, 900);
        fixture.scratch.write(u"a"_s, "x");
        const QByteArray body = sse({{readCall(u"a"_s)}, {Text{u"More."_s}}});
        fixture.server.add({.body = body, .holdAt = body.lastIndexOf("event: content_block_stop")});
        fixture.send(u"Go"_s);
        fixture.waitForChat(u"Read a 1 line"_s);
        QCOMPARE(fixture.find<SpanLabel>(u"legend"_s)->text(),
                 u"Model Read 1 read ran while the model streamed"_s);
    }

    void aBackgroundJobCanBeStoppedAndTheModelIsTold()
    {
        WindowFixture fixture;
        fixture.server.say({{bashCall(sleeper(u"job"_s), {{u"run_in_background"_s, true}})}});
        fixture.server.say(u"Started."_s);
        fixture.send(u"Go"_s);
        fixture.openDecision();
        fixture.click(u"approve"_s);
        fixture.waitForChat(u"Started."_s);
        fixture.waitUntilIdle();
        waitUntil([&fixture] { return isRunning(fixture.scratch.path(u"job"_s)); });
        QVERIFY(!fixture.window->close());
        fixture.click(u"dismiss"_s);

        fixture.click(u"stopJob"_s);
        waitUntil([&fixture] {
            return !isRunning(fixture.scratch.path(u"job"_s)) && !fixture.visible<QWidget>(u"jobs"_s);
        });
        fixture.focusPrompt();
        fixture.converse(u"And now?"_s, u"Gone."_s);
        QVERIFY(fixture.server.requests().last().bytes.contains("was stopped by the user"));
    }

    void theInspectorSplitsTheCostAndNamesTheLastMiss()
    {
        WindowFixture fixture;
        fixture.converse(u"Go"_s, u"One."_s);
        fixture.server.say(u"<summary>Short.</summary>"_s);
        fixture.send(u"/compact"_s);
        fixture.waitForChat(u"Conversation compacted"_s);
        fixture.waitUntilIdle();
        fixture.converse(u"Again"_s, u"Two."_s);

        fixture.click(u"gauge"_s);
        VERIFY_CONTAINS(fixture.find<QLabel>(u"lastMiss"_s)->text(),
                        u"cost 1k tokens. The conversation's start had changed: Conversation compacted"_s);
        QStringList lines;
        for (const SpanLabel *label : fixture.find<QDialog>()->findChildren<SpanLabel *>(u"line"_s))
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
