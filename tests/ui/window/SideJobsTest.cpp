#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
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

void readAndAnswer(WindowFixture &fixture)
{
    fixture.scratch.write(u"a.txt"_s, "quince\n");
    fixture.server.say({{readCall(u"a.txt"_s)}});
    fixture.converse(u"What fruit is it?"_s, u"A quince."_s);
}

class SideJobsTest : public QObject
{
    Q_OBJECT

private slots:
    void theSmallModelSummarisesNamesAndSuggests()
    {
        WindowFixture fixture;
        fixture.server.sideAnswers = {{u"summary"_s, line(u"Found the <b>fruit</b>"_s)},
                                      {u"title"_s, line(u"\"Name the fruit\"\n"_s)},
                                      {u"suggestion"_s, line(u"Now make jam"_s)}};
        readAndAnswer(fixture);
        fixture.waitForChat(u"\nFound the <b>fruit</b>\nA quince."_s);
        waitUntil([&fixture] { return fixture.listed(u"Name the fruit"_s) != nullptr; });
        auto *prompt = fixture.find<QPlainTextEdit>(u"prompt"_s);
        waitUntil([prompt] { return prompt->placeholderText().startsWith(u"Now make jam"); });
        for (const SseServer::Request &request : fixture.server.sideRequests()) {
            QCOMPARE(request.body[u"model"].toString(), u"claude-haiku-5-5"_s);
            QVERIFY(!request.body.contains(u"tools") && request.bytes.contains("What fruit"));
        }

        fixture.press(Qt::Key_Return);
        fixture.press(Qt::Key_Tab);
        QCOMPARE(fixture.promptText(), u"Now make jam"_s);
        prompt->clear();
        fixture.send(u"/cost"_s);
        fixture.waitForChat(u"Total"_s);
        for (const QString &source : {u"summary"_s, u"title"_s, u"suggestion"_s})
            QVERIFY(fixture.chatText().contains(QRegularExpression(u"Haiku 5.5 +"_s + source)));
        QCOMPARE(fixture.server.requests().size(), 2);

        fixture.restart();
        fixture.reopen(u"Name the fruit"_s);
        fixture.waitForChat(u"\nFound the <b>fruit</b>\nA quince."_s);
        fixture.converse(u"More"_s, u"No more."_s);
        QVERIFY(!fixture.server.requests().last().bytes.contains("Found the"));
        QCOMPARE(sourcesAsked(fixture.server).count(u"title"), 1);
    }

    void theConversationWaitsForNoneAndShowsNoFailure()
    {
        WindowFixture fixture;
        fixture.server.sideAnswers = {{u"summary"_s, line(u"Never ends"_s, 1)}, {u"title"_s, {"{}", 500}}};
        readAndAnswer(fixture);
        waitUntil([&fixture] { return sourcesAsked(fixture.server).size() == 3; });
        QCOMPARE(fixture.chatText().split(u'\n').size(), 3);
        QVERIFY(fixture.listed(u"What fruit is it?"_s));
    }

    void noneStartsBeforeTheMainRequestIsAnswered()
    {
        WindowFixture fixture;
        fixture.server.add(line(u"Hi."_s, 0));
        fixture.send(u"Hello"_s);
        waitUntil([&fixture] { return !fixture.server.requests().isEmpty(); });
        fixture.send(u"/cost"_s);
        fixture.press(Qt::Key_Escape);
        fixture.waitUntilIdle();
        QVERIFY(fixture.server.sideRequests().isEmpty());
    }

    void aTitleOfTheUsersOwnStays()
    {
        WindowFixture fixture;
        fixture.server.sideAnswers = {{u"title"_s, line(u"The model's"_s, 1)}};
        fixture.converse(u"Hello"_s, u"Hi."_s);
        waitUntil([&fixture] { return sourcesAsked(fixture.server).contains(u"title"); });
        auto *session = fixture.find<SessionView>();
        QVERIFY(waitFor(fixture.backend.renameSession(session->sessionId(), u"Mine"_s)));
        fixture.server.release();
        waitUntil([session] { return session->status().usageTotals.records().size() == 2; });
        QCOMPARE(waitFor(fixture.backend.listSessions()).first().title, u"Mine"_s);
    }

    void aSwitchAppliesAtOnce()
    {
        WindowFixture fixture;
        fixture.choose(u"Settings…"_s);
        fixture.click(u"sideJobsPage"_s);
        fixture.click(u"summaryOff"_s);
        fixture.click(u"titleOff"_s);
        QCOMPARE(waitFor(fixture.backend.readSettings({}))->sideJobs.size(), 2);
        fixture.click(u"dismiss"_s);
        fixture.focusPrompt();
        readAndAnswer(fixture);
        waitUntil([&fixture] { return !sourcesAsked(fixture.server).isEmpty(); });
        QCOMPARE(sourcesAsked(fixture.server), {u"suggestion"_s});
    }

    void aLocalServerDoesOnlyWhatIsSwitchedOn()
    {
        WindowFixture fixture;
        QVERIFY(waitFor(fixture.backend.saveSetting(UserSetting::sideJob(QuerySource::Suggestion, true))));
        fixture.send(u"/model my-own"_s);
        readAndAnswer(fixture);
        waitUntil([&fixture] { return !sourcesAsked(fixture.server).isEmpty(); });
        QCOMPARE(sourcesAsked(fixture.server), {u"suggestion"_s});
        QCOMPARE(fixture.server.sideRequests().first().body[u"model"].toString(), u"my-own"_s);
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
