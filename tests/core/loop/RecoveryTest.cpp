#include "tests/core/loop/RequestJudge.h"
#include "tests/support/FullDisk.h"
#include "tests/support/LoopBench.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QImage>

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

using Kind = ModelError::Kind;

class RecoveryTest : public QObject
{
    Q_OBJECT

private slots:
    void threeOverloadsRunningSwitchToTheFallback()
    {
        LoopBench bench;
        bench.config.maxRetries = 10;
        bench.config.fallbackModel = modelInfo(u"claude-haiku-4-5"_s);
        bench.submit();
        bench.model.next().reply({{Thinking()}, {readCall(u"a"_s)}});
        for (const Kind kind : {Kind::Overloaded, Kind::Overloaded, Kind::Server, Kind::Overloaded,
                                Kind::Overloaded, Kind::Overloaded}) {
            QCOMPARE(bench.model.next().request().model.id, bench.config.model.id);
            bench.model.next().send({{Text{u"Half"_s}}});
            bench.model.next().fail({kind});
            bench.clock.advance(1min);
        }
        QCOMPARE(bench.reason(), Continue::FallbackRetry);
        QCOMPARE(bench.history(), u"user:Go. model:call tool:error"_s);
        bench.model.next().reply(u"Done."_s);
        QCOMPARE(bench.end(), End::Completed);
        QCOMPARE(bench.reported<FellBack>().size(), 1);

        bench.submit();
        QCOMPARE(bench.model.next().request().model.id, bench.config.model.id);
    }

    void aMissingModelFallsBackOnlyOnce()
    {
        LoopBench bench;
        bench.config.fallbackModel = modelInfo(u"other"_s);
        bench.submit();
        bench.model.next().fail({Kind::NotFound});
        QCOMPARE(bench.model.next().request().model.id, u"other"_s);
        bench.model.next().fail({Kind::NotFound});
        QCOMPARE(bench.end(), End::ModelFailed);
    }

    void aRefusedKeyIsReadAgainOnce()
    {
        LoopBench bench;
        bench.model.keyHasChanged = true;
        bench.submit();
        bench.model.next().fail({Kind::Authentication});
        bench.model.next().fail({Kind::Authentication});
        QCOMPARE(bench.end(), End::ModelFailed);
        QCOMPARE(bench.model.requests().size(), 2);
    }

    void theModelCanChangeInMidTurn()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().send({{Thinking()}});
        bench.loop->switchModel(modelInfo(u"second"_s));
        bench.model.next().reply({{readCall(u"a"_s)}});
        QCOMPARE(bench.reason(), Continue::ModelSwitch);
        QCOMPARE(bench.history(), u"user:Go. model:call tool:error"_s);

        bench.model.next().fail({.kind = Kind::RateLimited, .retryAfter = 1h});
        bench.loop->switchModel(modelInfo(u"third"_s));
        QCOMPARE(bench.model.next().request().model.id, u"third"_s);
    }

    void refusedThinkingIsDroppedOnce()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().reply({{Thinking()}, {readCall(u"a"_s)}});
        bench.model.next().fail({Kind::ThinkingRejected});
        QCOMPARE(bench.reason(), Continue::WithoutThinkingRetry);
        QCOMPARE(bench.history(), u"user:Go. model:call tool:error"_s);
        bench.model.next().fail({Kind::ThinkingRejected});
        QCOMPARE(bench.end(), End::ModelFailed);
    }

    void aRefusedImageGivesWayToANote()
    {
        LoopBench bench;
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(bench.scratch.path(u"a.png"_s)));
        bench.submit();
        bench.model.next().reply({{readCall(u"a.png"_s)}});
        QVERIFY(bench.model.next().request().messages.last()->hasImages());
        bench.model.next().fail({Kind::MediaRejected});

        QCOMPARE(bench.reason(), Continue::WithoutMediaRetry);
        QVERIFY(!bench.model.next().request().messages.last()->hasImages());
        VERIFY_CONTAINS(bench.sentText(), u"An image stood here"_s);
        bench.model.next().fail({Kind::MediaRejected});
        QCOMPARE(bench.end(), End::ImageError);
    }

    void aTokenBudgetKeepsTheModelAtWork_data()
    {
        QTest::addColumn<QString>("prompt");
        QTest::addColumn<QList<int>>("outputs");
        QTest::addColumn<End>("end");
        QTest::newRow("until nine tenths") << "Write +10k" << QList{3000, 3000, 2999, 1} << End::Completed;
        QTest::newRow("in millions") << "Write +1.5M\n" << QList{1'000'000, 350'000} << End::Completed;
        QTest::newRow("while it gains")
            << "Write +500k" << QList{10, 10, 600, 10, 10} << End::TokenBudgetStop;
        QTest::newRow("not for a sum") << "What is 5+10k" << QList{10} << End::Completed;
        QTest::newRow("not in mid-prompt") << "Add +10k rows" << QList{10} << End::Completed;
    }

    void aTokenBudgetKeepsTheModelAtWork()
    {
        QFETCH(QString, prompt);
        QFETCH(QList<int>, outputs);
        LoopBench bench;
        bench.submit(prompt);
        for (qsizetype step = 0; step < outputs.size(); ++step) {
            QCOMPARE(bench.reason(),
                     step == 0 ? std::nullopt : std::optional(Continue::TokenBudgetContinuation));
            bench.model.next().reply({{Text{u"Part."_s}}}, std::nullopt, {.output = outputs[step]});
        }
        QTEST(bench.end(), "end");
    }

    void aQueuedPromptDoesNotWaitForTheTokenBudget()
    {
        LoopBench bench;
        bench.submit(u"Write +500k"_s);
        bench.model.next();
        bench.submit(u"In French."_s);
        bench.model.next().reply(u"Part."_s);
        QCOMPARE(bench.history(), u"user:Write +500k model:Part. note user:In French."_s);
    }

    void endlessPausesEnd()
    {
        LoopBench bench;
        bench.submit();
        for (int pause = 0; pause < 11; ++pause)
            bench.model.next().reply({}, StopReason::Paused);
        QCOMPARE(bench.end(), End::ModelFailed);
    }

    void aCallIdThatComesAgainIsSentBackAsAnother()
    {
        LoopBench bench;
        const ToolCall same = readCall(u"a"_s);
        bench.submit();
        for (int use = 0; use < 3; ++use)
            bench.model.next().reply({{same}});
        QCOMPARE(RequestJudge(bench.model.next().request()).problems, QStringList());
        VERIFY_LACKS(bench.sentText(), u"may have run"_s);
    }

    void theSpendingCapCountsTheWholeSessionAndPauses()
    {
        LoopBench bench;
        bench.config.maxDollars = 1.5;
        bench.submit();
        bench.model.next().reply({{Text{u"Done."_s}}}, std::nullopt, {.output = 100'000});
        QCOMPARE(bench.end(), End::Completed);
        bench.reload();
        bench.submit();
        bench.model.next().reply({{readCall(u"a"_s)}}, std::nullopt, {.output = 50'000});
        QCOMPARE(bench.end(), End::BudgetExhausted);

        bench.loop->compact({}, bench.config);
        QCOMPARE(bench.end(), End::BudgetExhausted);

        bench.config.maxDollars = 3;
        QVERIFY(bench.loop->goOn(bench.config));
        QVERIFY(bench.history().endsWith(u"model:call tool:error"));
    }

    void aCapWithoutAPriceStopsTheWork()
    {
        LoopBench bench;
        bench.config = {.model = modelInfo(u"unpriced"_s), .maxDollars = 1};
        bench.submit();
        QCOMPARE(bench.end(), End::BudgetExhausted);
        QVERIFY(bench.model.requests().isEmpty());
    }

    void aFullDiskStopsTheWorkAndLosesNothing()
    {
        LoopBench bench;
        bench.submit();
        Exchange &first = bench.model.next();
        const qint64 stored = QFileInfo(bench.transcriptPath()).size();
        {
            const FullDisk full(stored + 20);
            first.reply({{bashCall(u"touch ran"_s)}});
            QCOMPARE(bench.end(), End::StorageFailed);
        }
        QCOMPARE(QFileInfo(bench.transcriptPath()).size(), stored);
        QVERIFY(!bench.scratch.exists(u"ran"_s));

        bench.submit(u"There is room now."_s);
        bench.model.next();
        bench.reload();
        bench.submit(u"Again."_s);
        QCOMPARE(bench.history(), u"user:Go. model:call tool:error user:There is room now. user:Again."_s);
        QCOMPARE(bench.boundaries(), QList<Boundary::Cause>());
    }

    void aCallThatACrashLeftOpenGetsAResult()
    {
        LoopBench bench;
        bench.setRules("{}");
        bench.submit();
        bench.model.next().reply({{Thinking()}, {readCall(u"a"_s)}, {bashCall(u"deploy"_s)}});
        waitUntil([&bench] { return !bench.reported<ApprovalRequested>().isEmpty(); });
        bench.reload();
        bench.submit(u"Well?"_s);
        QCOMPARE(bench.history(), u"user:Go. model:thinking+call+call tool:error tool:error user:Well?"_s);
        VERIFY_CONTAINS(bench.sentText(), u"It may have run"_s);
    }

    void otherInstructionsMakeABoundary()
    {
        LoopBench bench;
        bench.submit();
        bench.model.next().reply({{Thinking()}, {Text{u"A"_s}}});
        bench.end();
        bench.prefix.system.append(u"Use tabs."_s);
        bench.reload();
        bench.submit();
        QCOMPARE(bench.history(), u"user:Go. model:A user:Go."_s);
        QCOMPARE(bench.model.next().request().prefix, bench.prefix);
    }
};

SYSTOLE_TEST(RecoveryTest)

} // namespace

#include "RecoveryTest.moc"
