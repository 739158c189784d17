#include "tests/support/LoopBench.h"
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
        LoopBench bench;
        bench.submit();
        bench.model.next().reply(
            {{Thinking()}, {Text{u" \n"_s}}, {writeCall(u"a"_s, u"x"_s)}, {readCall(u"absent"_s)}});
        QCOMPARE(bench.history(), u"user:Go. model:thinking+call+call tool:result tool:error"_s);
        QCOMPARE(bench.reason(), Continue::NextTurn);
        bench.model.next().reply(u"Done."_s);
        QCOMPARE(bench.end(), End::Completed);
        QCOMPARE(bench.reported<TurnEnded>().last().steps, 2);
        QCOMPARE(bench.reported<SpendingChanged>().last().spending.total().dollars.value(),
                 2 * 10 * 10 / 1e6);
    }

    void anEmptyResponseIsNotReplayed()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().reply(QList<Block>{{Thinking()}});
        QCOMPARE(bench.end(), End::Completed);
        bench.submit(u"Well?"_s);
        QCOMPARE(bench.history(), u"user:Go. user:Well?"_s);
    }

    void endsAtTheTurnLimit()
    {
        LoopBench bench;
        bench.config.maxTurns = 2;
        bench.submit();
        bench.model.next().reply({{readCall(u"a"_s)}});
        bench.model.next().reply({{readCall(u"a"_s)}});
        QCOMPARE(bench.end(), End::MaxTurns);
        QCOMPARE(bench.model.requests().size(), 2);
    }

    void aFailedAttemptLeavesNoTrace()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().send({{Text{u"Half"_s}}, {bashCall(u"echo x >> log"_s)}});
        bench.model.next().fail({.kind = Kind::RateLimited, .retryAfter = 3s});
        QCOMPARE(bench.reported<ResponseDiscarded>().size(), 1);
        bench.clock.advance(2999ms);
        QVERIFY(!bench.model.find());
        bench.clock.advance(1ms);
        bench.model.next().reply({{bashCall(u"echo x >> log"_s)}});
        QCOMPARE(bench.history(), u"user:Go. model:call tool:result"_s);
        QCOMPARE(bench.scratch.read(u"log"_s), "x\n");
    }

    void retryNowCutsTheWaitShortOnce()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().fail({Kind::Overloaded});
        bench.loop->retryNow();
        bench.loop->retryNow();
        bench.clock.advance(1min);
        QCOMPARE(bench.model.requests().size(), 2);
    }

    void theConversationGoesOnAfterAFailure_data()
    {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<int>("attempts");
        QTest::addColumn<End>("end");
        QTest::newRow("no network") << Kind::Network << 3 << End::ModelFailed;
        QTest::newRow("billing") << Kind::Billing << 1 << End::ModelFailed;
    }

    void theConversationGoesOnAfterAFailure()
    {
        QFETCH(Kind, kind);
        QFETCH(int, attempts);
        LoopBench bench;
        bench.submit();
        for (; attempts > 0; --attempts) {
            bench.model.next().fail({kind});
            bench.clock.advance(1min);
        }
        QTEST(bench.end(), "end");
        bench.submit(u"Again."_s);
        QCOMPARE(bench.history(), u"user:Go. user:Again."_s);
    }

    void theOutputLimitIsRaisedOnceAndThenContinuedThreeTimes()
    {
        LoopBench bench;
        bench.submit();
        for (int part = 0; part < 4; ++part) {
            bench.model.next().reply(
                {{Text{QString::number(part)}}, {Thinking()}, {writeCall(u"a"_s, u"cut"_s)}},
                StopReason::OutputLimit);
            QCOMPARE(bench.reason(),
                     part == 0 ? Continue::OutputLimitEscalate : Continue::OutputLimitRecovery);
        }
        QCOMPARE(bench.history(), u"user:Go. model:1 note model:2 note model:3 note"_s);
        bench.model.next().reply({{Text{u"4"_s}}}, StopReason::OutputLimit);
        QCOMPARE(bench.end(), End::OutputLimitExhausted);
        QCOMPARE(bench.model.requests()[0].maxOutputTokens, 32'000);
        QCOMPARE(bench.model.requests()[1].maxOutputTokens, 64'000);
        QVERIFY(!bench.scratch.exists(u"a"_s));
    }

    void aPauseIsResumedAndARefusalDiscarded()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().reply({{Opaque()}}, StopReason::Paused);
        QCOMPARE(bench.history(), u"user:Go. model:other"_s);
        bench.model.next().reply({{Text{u"So"_s}}}, StopReason::Paused);
        bench.model.next().reply({{Text{u"I"_s}}, {writeCall(u"a"_s, {})}}, StopReason::Refusal);
        QCOMPARE(bench.end(), End::ModelFailed);
        bench.submit(u"Why?"_s);
        QCOMPARE(bench.history(), u"user:Go. model:other model:So note user:Why?"_s);
        QVERIFY(!bench.scratch.exists(u"a"_s));
    }

    void stopWorksAtAnyMoment_data()
    {
        QTest::addColumn<End>("end");
        QTest::addColumn<QString>("history");
        QTest::newRow("before the request") << End::AbortedStreaming << "user:Go. note user:Next.";
        QTest::newRow("in the stream") << End::AbortedStreaming << "user:Go. model:Half note user:Next.";
        QTest::newRow("in a wait") << End::AbortedStreaming << "user:Go. note user:Next.";
        QTest::newRow("in a review") << End::AbortedTools
                                     << "user:Go. model:thinking+Half+call tool:error note user:Next.";
    }

    void stopWorksAtAnyMoment()
    {
        const QByteArray moment = QTest::currentDataTag();
        LoopBench bench;
        bench.setRules("{}");
        bench.submit();
        if (moment != "before the request")
            bench.model.next().send({{Thinking()}, {Text{u"Half"_s}}, {writeCall(u"a"_s, u"x"_s)}});
        if (moment == "in a wait")
            bench.model.next().fail({Kind::Server});
        if (moment == "in a review") {
            bench.model.next().reply(QList<Block>());
            waitUntil([&bench] { return !bench.reported<ApprovalRequested>().isEmpty(); });
        }
        bench.submit(u"Queued."_s);
        bench.loop->stop();

        QTEST(bench.end(), "end");
        bench.clock.advance(1min);
        QVERIFY(!bench.model.find() && !bench.scratch.exists(u"a"_s));
        QCOMPARE(bench.reported<PromptsReturned>().value(0).prompts, QList{Prompt{u"Queued."_s}});
        bench.submit(u"Next."_s);
        QTEST(bench.history(), "history");
    }

    void aQueuedPromptGoesWithTheNextRequest()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().send({{readCall(u"a"_s)}});
        bench.submit(u"Also this."_s);
        bench.model.next().reply(QList<Block>());
        QCOMPARE(bench.history(), u"user:Go. model:call tool:error user:Also this."_s);

        bench.submit(u"And then."_s);
        bench.model.next().reply(u"Done."_s);
        QCOMPARE(bench.end(), End::Completed);
        QVERIFY(bench.history().endsWith(u"model:Done. user:And then."));
    }

    void sendNowInterruptsWithoutANotice()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().send({{Text{u"Half"_s}}});
        bench.submit(u"No, this."_s, Delivery::Now);
        QCOMPARE(bench.history(), u"user:Go. model:Half user:No, this."_s);
        QVERIFY(bench.reported<TurnEnded>().first().gaveWay);
    }

    void newsIsToldOnlyWhenItChanges()
    {
        LoopBench bench;
        bench.news = {noteToModel(u"Monday"_s, u"date"_s)};
        bench.submit();
        bench.model.next().reply({{readCall(u"a"_s)}});
        QCOMPARE(bench.history(), u"user:Go. note model:call tool:error"_s);
        bench.news = {noteToModel(u"Tuesday"_s, u"date"_s)};
        bench.model.next().reply({{readCall(u"a"_s)}});
        QCOMPARE(bench.history(), u"user:Go. note model:call tool:error model:call tool:error note"_s);
    }

    void anotherModelGetsNoOldThinking()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().reply({{Thinking()}, {Text{u"A"_s}}});
        bench.end();
        bench.config.model = modelInfo(u"claude-opus-5-6"_s);
        bench.submit();
        bench.model.next().reply({{Thinking()}, {readCall(u"a"_s)}});
        QCOMPARE(bench.history(), u"user:Go. model:A user:Go. model:thinking+call tool:error"_s);
    }
};

SYSTOLE_TEST(QueryLoopTest)

} // namespace

#include "QueryLoopTest.moc"
