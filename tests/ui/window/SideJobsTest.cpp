#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/window/SessionView.h"

#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

SseServer::Answer line(const QString &text, qsizetype holdAt = -1)
{
    return {.body = sse({{Text{text}}}), .holdAt = holdAt};
}

QStringList sourcesAsked(const SseServer &server)
{
    QStringList sources;
    for (const SseServer::Request &request : server.sideRequests())
        sources.append(request.source());
    sources.removeAll(u"memory"_s);
    sources.sort();
    return sources;
}

void readAndAnswer(WindowBench &bench)
{
    bench.scratch.write(u"a.txt"_s, "quince\n");
    bench.server.say({{readCall(u"a.txt"_s)}});
    bench.converse(u"What fruit is it?"_s, u"A quince."_s);
}

class SideJobsTest : public QObject
{
    Q_OBJECT

private slots:
    void theSmallModelSummarisesNamesAndSuggests()
    {
        WindowBench bench;
        bench.server.sideAnswers = {{u"summary"_s, line(u"Found the <b>fruit</b>"_s)},
                                    {u"title"_s, line(u"\"Name the fruit\"\n"_s)},
                                    {u"suggestion"_s, line(u"Now make jam"_s)}};
        readAndAnswer(bench);
        bench.waitForChat(u"\nFound the <b>fruit</b>\nA quince."_s);
        waitUntil([&bench] { return bench.listed(u"Name the fruit"_s) != nullptr; });
        auto *prompt = bench.find<QPlainTextEdit>(u"prompt"_s);
        waitUntil([prompt] { return prompt->placeholderText().startsWith(u"Now make jam"); });
        for (const SseServer::Request &request : bench.server.sideRequests()) {
            QCOMPARE(request.body[u"model"].toString(), u"claude-haiku-5-5"_s);
            QVERIFY(!request.body.contains(u"tools") && request.bytes.contains("What fruit"));
        }

        bench.press(Qt::Key_Return);
        bench.press(Qt::Key_Tab);
        QCOMPARE(bench.promptText(), u"Now make jam"_s);
        prompt->clear();
        bench.send(u"/cost"_s);
        bench.waitForChat(u"Total"_s);
        for (const QString &source : {u"summary"_s, u"title"_s, u"suggestion"_s})
            QVERIFY(bench.chatText().contains(QRegularExpression(u"Haiku 5.5 +"_s + source)));
        QCOMPARE(bench.server.requests().size(), 2);

        bench.restart();
        bench.reopen(u"Name the fruit"_s);
        bench.waitForChat(u"\nFound the <b>fruit</b>\nA quince."_s);
        bench.converse(u"More"_s, u"No more."_s);
        QVERIFY(!bench.server.requests().last().bytes.contains("Found the"));
        QCOMPARE(sourcesAsked(bench.server).count(u"title"), 1);
    }

    void theConversationWaitsForNoneAndShowsNoFailure()
    {
        WindowBench bench;
        bench.server.sideAnswers = {{u"summary"_s, line(u"Never ends"_s, 1)}, {u"title"_s, {"{}", 500}}};
        readAndAnswer(bench);
        waitUntil([&bench] { return sourcesAsked(bench.server).size() == 3; });
        QCOMPARE(bench.chatText().split(u'\n').size(), 3);
        QVERIFY(bench.listed(u"What fruit is it?"_s));
    }

    void noneStartsBeforeTheMainRequestIsAnswered()
    {
        WindowBench bench;
        bench.server.add(line(u"Hi."_s, 0));
        bench.send(u"Hello"_s);
        waitUntil([&bench] { return !bench.server.requests().isEmpty(); });
        bench.send(u"/cost"_s);
        bench.press(Qt::Key_Escape);
        bench.waitUntilIdle();
        QVERIFY(bench.server.sideRequests().isEmpty());
    }

    void aTitleOfTheUsersOwnStays()
    {
        WindowBench bench;
        bench.server.sideAnswers = {{u"title"_s, line(u"The model's"_s, 1)}};
        bench.converse(u"Hello"_s, u"Hi."_s);
        waitUntil([&bench] { return sourcesAsked(bench.server).contains(u"title"); });
        auto *session = bench.find<SessionView>();
        QVERIFY(waitFor(bench.backend.renameSession(session->sessionId(), u"Mine"_s)));
        bench.server.release();
        waitUntil([session] { return session->status().spending.bills().size() == 2; });
        QCOMPARE(waitFor(bench.backend.listSessions()).first().title, u"Mine"_s);
    }

    void aSwitchCountsAtOnce()
    {
        WindowBench bench;
        bench.choose(u"Settings…"_s);
        bench.click(u"sideJobsPage"_s);
        bench.click(u"summaryOff"_s);
        bench.click(u"titleOff"_s);
        QCOMPARE(waitFor(bench.backend.readSettings({}))->sideJobs.size(), 2);
        bench.click(u"dismiss"_s);
        bench.focusPrompt();
        readAndAnswer(bench);
        waitUntil([&bench] { return !sourcesAsked(bench.server).isEmpty(); });
        QCOMPARE(sourcesAsked(bench.server), {u"suggestion"_s});
    }

    void aLocalServerDoesOnlyWhatIsSwitchedOn()
    {
        WindowBench bench;
        QVERIFY(waitFor(bench.backend.saveSetting(UserSetting::sideJob(QuerySource::Suggestion, true))));
        bench.send(u"/model my-own"_s);
        readAndAnswer(bench);
        waitUntil([&bench] { return !sourcesAsked(bench.server).isEmpty(); });
        QCOMPARE(sourcesAsked(bench.server), {u"suggestion"_s});
        QCOMPARE(bench.server.sideRequests().first().body[u"model"].toString(), u"my-own"_s);
    }

    void aHeadlessRunDoesOnlyWhatIsSwitchedOn()
    {
        Program program;
        program.server.sideAnswers = {{u"summary"_s, line(u"Looked"_s)},
                                      {u"suggestion"_s, line(u"/clear"_s)}};
        const auto run = [&program](const QByteArray &settings) {
            program.server.say({{readCall(u"none"_s)}});
            program.server.say(u"Done."_s);
            program.run({u"-p"_s, u"Go"_s, u"--output-format"_s, u"stream-json"_s, u"--settings"_s,
                         program.scratch.write(u"../jobs.json"_s, settings)});
        };
        run("{}");
        QVERIFY(program.server.sideRequests().isEmpty());
        run("{'sideJobs': {'summary': true, 'suggestion': true}}"_ba.replace('\'', '"'));
        QCOMPARE(program.lines(u"tool_use_summary"_s).value(0).value(u"summary").toString(), u"Looked"_s);
        QVERIFY(program.lines(u"prompt_suggestion"_s).isEmpty());
        QCOMPARE(program.lines(u"result"_s)
                     .first()[u"modelUsage"]
                     .toObject()[u"claude-haiku-5-5"]
                     .toObject()[u"outputTokens"]
                     .toInt(),
                 2000);
    }
};

SYSTOLE_TEST(SideJobsTest)

} // namespace

#include "SideJobsTest.moc"
