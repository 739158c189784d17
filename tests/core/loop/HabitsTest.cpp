#include "tests/support/LoopFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

class HabitsTest : public QObject
{
    Q_OBJECT

private slots:
    void whatIsNoAnswerIsSentBackAndThenFails_data()
    {
        QTest::addColumn<QString>("told");
        QTest::newRow(" ") << "was empty";
        for (const char *text : {R"(Reading. <tool_call>{"name": "Read"}</tool_call>)", "<function=Read>",
                                 R"(<invoke name="Read">)", R"([TOOL_CALLS]Read{"file_path": "a"})",
                                 "```json\n{\"name\": \"read\", \"arguments\": {}}\n```"})
            QTest::newRow(text) << "written as text";
    }

    void whatIsNoAnswerIsSentBackAndThenFails()
    {
        QFETCH(QString, told);
        LoopFixture fixture;
        fixture.submit();
        for (int round = 0; round < 3; ++round) {
            QCOMPARE(fixture.sentText().count(told), round);
            fixture.model.next().reply(QString::fromUtf8(QTest::currentDataTag()));
        }
        QCOMPARE(fixture.end(), EndReason::ModelFailed);
    }

    void anAnswerMayQuoteACall()
    {
        LoopFixture fixture;
        for (const QString &text :
             {u"Qwen writes:\n```\n<tool_call>{}</tool_call>\n```"_s, u"It parses <tool_call> tags."_s,
              uR"({"name": "crack", "arguments": []})"_s}) {
            fixture.submit();
            fixture.model.next().reply(text);
            QCOMPARE(fixture.end(), EndReason::Completed);
        }
    }

    void thinkingWithoutItsOpeningTagIsNoPartOfTheAnswer()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().reply(u"Let me see.\n</think>\n\nSeven."_s);
        QCOMPARE(fixture.end(), EndReason::Completed);
        QCOMPARE(fixture.emitted<MessageRecorded>().last().message->text(), u"Seven."_s);
    }

    void aLoopOfFailingCallsIsBroken()
    {
        LoopFixture fixture;
        fixture.submit();
        for (int round = 0; round < 11; ++round) {
            QCOMPARE(fixture.sentText().contains(u"the same call"), round >= 5);
            fixture.model.next().reply({{readCall(round % 2 == 0 ? u"a"_s : u"b"_s)}});
        }
        QCOMPARE(fixture.end(), EndReason::ModelFailed);
    }

    void aTestMayFailAgainAfterAnEdit()
    {
        LoopFixture fixture;
        fixture.submit();
        for (int round = 0; round < 4; ++round)
            fixture.model.next().reply({{writeCall(u"a"_s, QString::number(round))}, {bashCall(u"false"_s)}});
        VERIFY_LACKS(fixture.sentText(), u"the same call"_s);
    }

    void aReadThatDoesNotFitEndsEarlyAndCountsAsSeen()
    {
        LoopFixture fixture;
        fixture.config.model.contextWindow = 24'000;
        fixture.scratch.write(u"a"_s, "a line of some forty characters in all\n"_ba.repeated(500));
        fixture.submit();
        fixture.model.next().reply({{readCall(u"a"_s)}});
        const QString sent = fixture.sentText();
        const int next = QRegularExpression(uR"(Go on with offset (\d+))"_s).match(sent).captured(1).toInt();
        QCOMPARE(sent.count(u"forty"), next - 1);
        fixture.model.next().reply({{readCall(u"a"_s, {{u"offset"_s, next}})}});
        fixture.model.next().reply({{writeCall(u"a"_s, u"x"_s)}});
        fixture.model.next();
        QCOMPARE(fixture.scratch.read(u"a"_s), "x");
    }

    void highEffortHasRoomToThink()
    {
        LoopFixture fixture;
        fixture.config.model = modelInfo(u"claude-opus-5-6"_s);
        fixture.config.effort = Effort::Max;
        fixture.submit();
        QCOMPARE(fixture.model.next().request().maxOutputTokens, 64'000);
        fixture.model.next().reply({{Thinking()}}, StopReason::OutputLimit);
        QCOMPARE(fixture.model.next().request().maxOutputTokens, 128'000);
    }
};

SYSTOLE_TEST(HabitsTest)

} // namespace

#include "HabitsTest.moc"
