#include "tests/support/LoopFixture.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

using Kind = ModelError::Kind;

class QueryLoopTest : public QObject
{
    Q_OBJECT

private slots:
    void runsToolsUntilTheModelAnswers()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().reply(
            {{Thinking()}, {Text{u" \n"_s}}, {writeCall(u"a"_s, u"x"_s)}, {readCall(u"absent"_s)}});
        QCOMPARE(fixture.history(), u"user:Go. model:thinking+call+call tool:result tool:error"_s);
        QCOMPARE(fixture.reason(), ContinueReason::NextTurn);
        fixture.model.next().reply(u"Done."_s);
        QCOMPARE(fixture.end(), EndReason::Completed);
        QCOMPARE(fixture.emitted<TurnEnded>().last().steps, 2);
        QCOMPARE(fixture.emitted<UsageChanged>().last().usageTotals.total().dollars.value(),
                 2 * 10 * 10 / 1e6);
    }

    void anEmptyResponseIsNotReplayed()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().reply(QList<Block>{{Thinking()}});
        VERIFY_LACKS(fixture.history(), u"model:"_s);
    }

    void endsAtTheTurnLimit()
    {
        LoopFixture fixture;
        fixture.config.maxTurns = 2;
        fixture.submit();
        fixture.model.next().reply({{readCall(u"a"_s)}});
        fixture.model.next().reply({{readCall(u"a"_s)}});
        QCOMPARE(fixture.end(), EndReason::MaxTurns);
        QCOMPARE(fixture.model.requests().size(), 2);
    }

    void aFailedAttemptLeavesNoTrace()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().send({{Text{u"Half"_s}}, {bashCall(u"echo x >> log"_s)}});
        fixture.model.next().fail({.kind = Kind::RateLimited, .retryAfter = 3s});
        QCOMPARE(fixture.emitted<ResponseDiscarded>().size(), 1);
        fixture.clock.advance(2999ms);
        QVERIFY(!fixture.model.find());
        fixture.clock.advance(1ms);
        fixture.model.next().reply({{bashCall(u"echo x >> log"_s)}});
        QCOMPARE(fixture.history(), u"user:Go. model:call tool:result"_s);
        QCOMPARE(fixture.scratch.read(u"log"_s), "x\n");
    }

    void retryNowCutsTheWaitShortOnce()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().fail({Kind::Overloaded});
        fixture.loop->retryNow();
        fixture.loop->retryNow();
        fixture.clock.advance(1min);
        QCOMPARE(fixture.model.requests().size(), 2);
    }

    void theConversationContinuesAfterAFailure_data()
    {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<int>("attempts");
        QTest::addColumn<EndReason>("end");
        QTest::newRow("no network") << Kind::Network << 3 << EndReason::ModelFailed;
        QTest::newRow("billing") << Kind::Billing << 1 << EndReason::ModelFailed;
    }

    void theConversationContinuesAfterAFailure()
    {
        QFETCH(Kind, kind);
        QFETCH(int, attempts);
        LoopFixture fixture;
        fixture.submit();
        for (; attempts > 0; --attempts) {
            fixture.model.next().fail({kind});
            fixture.clock.advance(1min);
        }
        QTEST(fixture.end(), "end");
        fixture.submit(u"Again."_s);
        QCOMPARE(fixture.history(), u"user:Go. user:Again."_s);
    }

    void theOutputLimitIsRaisedOnceAndThenContinuedThreeTimes()
    {
        LoopFixture fixture;
        fixture.submit();
        for (int part = 0; part < 4; ++part) {
            fixture.model.next().reply(
                {{Text{QString::number(part)}}, {Thinking()}, {writeCall(u"a"_s, u"cut"_s)}},
                StopReason::OutputLimit);
            QCOMPARE(fixture.reason(),
                     part == 0 ? ContinueReason::OutputLimitEscalate : ContinueReason::OutputLimitRecovery);
        }
        QCOMPARE(fixture.history(), u"user:Go. model:1 note model:2 note model:3 note"_s);
        fixture.model.next().reply({{Text{u"4"_s}}}, StopReason::OutputLimit);
        QCOMPARE(fixture.end(), EndReason::OutputLimitExhausted);
        QCOMPARE(fixture.model.requests()[0].maxOutputTokens, 32'000);
        QCOMPARE(fixture.model.requests()[1].maxOutputTokens, 64'000);
        QVERIFY(!fixture.scratch.exists(u"a"_s));
    }

    void aPauseIsResumedAndARefusalDiscarded()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().reply({{Opaque()}}, StopReason::Paused);
        QCOMPARE(fixture.history(), u"user:Go. model:other"_s);
        fixture.model.next().reply({{Text{u"So"_s}}}, StopReason::Paused);
        fixture.model.next().reply({{Text{u"I"_s}}, {writeCall(u"a"_s, {})}}, StopReason::Refusal);
        QCOMPARE(fixture.end(), EndReason::ModelFailed);
        fixture.submit(u"Why?"_s);
        QCOMPARE(fixture.history(), u"user:Go. model:other model:So note user:Why?"_s);
        QVERIFY(!fixture.scratch.exists(u"a"_s));
    }

    void stopWorksAtAnyMoment_data()
    {
        QTest::addColumn<EndReason>("end");
        QTest::addColumn<QString>("history");
        QTest::newRow("before the request") << EndReason::AbortedStreaming << "user:Go. note user:Next.";
        QTest::newRow("in the stream")
            << EndReason::AbortedStreaming << "user:Go. model:Half note user:Next.";
        QTest::newRow("in a wait") << EndReason::AbortedStreaming << "user:Go. note user:Next.";
        QTest::newRow("in a review") << EndReason::AbortedTools
                                     << "user:Go. model:thinking+Half+call tool:error note user:Next.";
    }

    void stopWorksAtAnyMoment()
    {
        const QByteArray moment = QTest::currentDataTag();
        LoopFixture fixture;
        fixture.setRules("{}");
        fixture.submit();
        if (moment != "before the request")
            fixture.model.next().send({{Thinking()}, {Text{u"Half"_s}}, {writeCall(u"a"_s, u"x"_s)}});
        if (moment == "in a wait")
            fixture.model.next().fail({Kind::Server});
        if (moment == "in a review") {
            fixture.model.next().reply(QList<Block>());
            fixture.nextQuestion();
        }
        fixture.submit(u"Queued."_s);
        fixture.loop->stop();

        QTEST(fixture.end(), "end");
        fixture.clock.advance(1min);
        QVERIFY(!fixture.model.find() && !fixture.scratch.exists(u"a"_s));
        QCOMPARE(fixture.emitted<PromptsReturned>().value(0).prompts, QList{Prompt{u"Queued."_s}});
        fixture.submit(u"Next."_s);
        QTEST(fixture.history(), "history");
    }

    void aQueuedPromptGoesWithTheNextRequest()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().send({{readCall(u"a"_s)}});
        fixture.submit(u"Also this."_s);
        fixture.model.next().reply(QList<Block>());
        QCOMPARE(fixture.history(), u"user:Go. model:call tool:error user:Also this."_s);

        fixture.submit(u"And then."_s);
        fixture.model.next().reply(u"Done."_s);
        QCOMPARE(fixture.end(), EndReason::Completed);
        QVERIFY(fixture.history().endsWith(u"model:Done. user:And then."));
    }

    void sendNowInterruptsWithoutANotice()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().send({{Text{u"Half"_s}}});
        fixture.submit(u"No, this."_s, Delivery::Now);
        QCOMPARE(fixture.history(), u"user:Go. model:Half user:No, this."_s);
        QVERIFY(fixture.emitted<TurnEnded>().first().superseded);
    }

    void newsIsToldOnlyWhenItChanges()
    {
        LoopFixture fixture;
        fixture.reminders = {noteToModel(u"Monday"_s, u"date"_s)};
        fixture.submit();
        fixture.model.next().reply({{readCall(u"a"_s)}});
        QCOMPARE(fixture.history(), u"user:Go. note model:call tool:error"_s);
        fixture.reminders = {noteToModel(u"Tuesday"_s, u"date"_s)};
        fixture.model.next().reply({{readCall(u"a"_s)}});
        QCOMPARE(fixture.history(), u"user:Go. note model:call tool:error model:call tool:error note"_s);
    }

    void anotherModelGetsNoOldThinking()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().reply({{Thinking()}, {Text{u"A"_s}}});
        fixture.end();
        fixture.config.model = modelInfo(u"claude-opus-5-6"_s);
        fixture.submit();
        fixture.model.next().reply({{Thinking()}, {readCall(u"a"_s)}});
        QCOMPARE(fixture.history(), u"user:Go. model:A user:Go. model:thinking+call tool:error"_s);
    }
};

SYSTOLE_TEST(QueryLoopTest)

} // namespace

#include "QueryLoopTest.moc"
