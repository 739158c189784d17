#include "tests/core/loop/RequestValidator.h"
#include "tests/support/FullDisk.h"
#include "tests/support/LoopFixture.h"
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
        LoopFixture fixture;
        fixture.config.maxRetries = 10;
        fixture.config.fallbackModel = modelInfo(u"claude-haiku-4-5"_s);
        fixture.submit();
        fixture.model.next().reply({{Thinking()}, {readCall(u"a"_s)}});
        for (const Kind kind : {Kind::Overloaded, Kind::Overloaded, Kind::Server, Kind::Overloaded,
                                Kind::Overloaded, Kind::Overloaded}) {
            QCOMPARE(fixture.model.next().request().model.id, fixture.config.model.id);
            fixture.model.next().send({{Text{u"Half"_s}}});
            fixture.model.next().fail({kind});
            fixture.clock.advance(1min);
        }
        QCOMPARE(fixture.reason(), ContinueReason::FallbackRetry);
        QCOMPARE(fixture.history(), u"user:Go. model:call tool:error"_s);
        fixture.model.next().reply(u"Done."_s);
        QCOMPARE(fixture.end(), EndReason::Completed);
        QCOMPARE(fixture.emitted<FellBack>().size(), 1);

        fixture.submit();
        QCOMPARE(fixture.model.next().request().model.id, fixture.config.model.id);
    }

    void aMissingModelFallsBackOnlyOnce()
    {
        LoopFixture fixture;
        fixture.config.fallbackModel = modelInfo(u"other"_s);
        fixture.submit();
        fixture.model.next().fail({Kind::NotFound});
        QCOMPARE(fixture.model.next().request().model.id, u"other"_s);
        fixture.model.next().fail({Kind::NotFound});
        QCOMPARE(fixture.end(), EndReason::ModelFailed);
    }

    void aRefusedKeyIsReadAgainOnce()
    {
        LoopFixture fixture;
        fixture.model.keyHasChanged = true;
        fixture.submit();
        fixture.model.next().fail({Kind::Authentication});
        fixture.model.next().fail({Kind::Authentication});
        QCOMPARE(fixture.end(), EndReason::ModelFailed);
        QCOMPARE(fixture.model.requests().size(), 2);
    }

    void theModelCanChangeInMidTurn()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().send({{Thinking()}});
        fixture.loop->switchModel(modelInfo(u"second"_s));
        fixture.model.next().reply({{readCall(u"a"_s)}});
        QCOMPARE(fixture.reason(), ContinueReason::ModelSwitch);
        QCOMPARE(fixture.history(), u"user:Go. model:call tool:error"_s);

        fixture.model.next().fail({.kind = Kind::RateLimited, .retryAfter = 4min});
        fixture.loop->switchModel(modelInfo(u"third"_s));
        QCOMPARE(fixture.model.next().request().model.id, u"third"_s);
    }

    void refusedThinkingIsDroppedOnce()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().reply({{Thinking()}, {readCall(u"a"_s)}});
        fixture.model.next().fail({Kind::ThinkingRejected});
        QCOMPARE(fixture.reason(), ContinueReason::WithoutThinkingRetry);
        QCOMPARE(fixture.history(), u"user:Go. model:call tool:error"_s);
        fixture.model.next().fail({Kind::ThinkingRejected});
        QCOMPARE(fixture.end(), EndReason::ModelFailed);
    }

    void aRefusedImageIsReplacedByANote()
    {
        LoopFixture fixture;
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(fixture.scratch.path(u"a.png"_s)));
        fixture.submit();
        fixture.model.next().reply({{readCall(u"a.png"_s)}});
        QVERIFY(fixture.model.next().request().messages.last()->hasImages());
        fixture.model.next().fail({Kind::MediaRejected});

        QCOMPARE(fixture.reason(), ContinueReason::WithoutMediaRetry);
        QVERIFY(!fixture.model.next().request().messages.last()->hasImages());
        VERIFY_CONTAINS(fixture.sentText(), u"An image stood here"_s);
        fixture.model.next().fail({Kind::MediaRejected});
        QCOMPARE(fixture.end(), EndReason::ImageError);
    }

    void aTokenBudgetKeepsTheModelWorking_data()
    {
        QTest::addColumn<QString>("prompt");
        QTest::addColumn<QList<int>>("outputs");
        QTest::addColumn<EndReason>("end");
        QTest::newRow("until nine tenths")
            << "Write +10k" << QList{3000, 3000, 2999, 1} << EndReason::Completed;
        QTest::newRow("in millions") << "Write +1.5M\n" << QList{1'000'000, 350'000} << EndReason::Completed;
        QTest::newRow("while it gains")
            << "Write +500k" << QList{10, 10, 600, 10, 10} << EndReason::TokenBudgetStop;
        QTest::newRow("not for a sum") << "What is 5+10k" << QList{10} << EndReason::Completed;
        QTest::newRow("not in mid-prompt") << "Add +10k rows" << QList{10} << EndReason::Completed;
    }

    void aTokenBudgetKeepsTheModelWorking()
    {
        QFETCH(QString, prompt);
        QFETCH(QList<int>, outputs);
        LoopFixture fixture;
        fixture.submit(prompt);
        for (qsizetype step = 0; step < outputs.size(); ++step) {
            QCOMPARE(fixture.reason(),
                     step == 0 ? std::nullopt : std::optional(ContinueReason::TokenBudgetContinuation));
            fixture.model.next().reply({{Text{u"Part."_s}}}, std::nullopt, {.output = outputs[step]});
        }
        QTEST(fixture.end(), "end");
    }

    void aQueuedPromptDoesNotWaitForTheTokenBudget()
    {
        LoopFixture fixture;
        fixture.submit(u"Write +500k"_s);
        fixture.model.next();
        fixture.submit(u"In French."_s);
        fixture.model.next().reply(u"Part."_s);
        QCOMPARE(fixture.history(), u"user:Write +500k model:Part. note user:In French."_s);
    }

    void endlessPausesEnd()
    {
        LoopFixture fixture;
        fixture.submit();
        for (int pause = 0; pause < 11; ++pause)
            fixture.model.next().reply({}, StopReason::Paused);
        QCOMPARE(fixture.end(), EndReason::ModelFailed);
    }

    void aCallIdThatComesAgainIsSentBackAsAnother()
    {
        LoopFixture fixture;
        const ToolCall same = readCall(u"a"_s);
        fixture.submit();
        for (int use = 0; use < 3; ++use)
            fixture.model.next().reply({{same}});
        QCOMPARE(RequestValidator(fixture.model.next().request()).problems, QStringList());
        VERIFY_LACKS(fixture.sentText(), u"may have run"_s);
    }

    void theCostCapCoversTheWholeSessionAndPauses()
    {
        LoopFixture fixture;
        fixture.config.maxDollars = 1.5;
        fixture.submit();
        fixture.model.next().reply({{Text{u"Done."_s}}}, std::nullopt, {.output = 100'000});
        QCOMPARE(fixture.end(), EndReason::Completed);
        fixture.reload();
        fixture.submit();
        fixture.model.next().reply({{readCall(u"a"_s)}}, std::nullopt, {.output = 50'000});
        QCOMPARE(fixture.end(), EndReason::BudgetExhausted);

        fixture.loop->compact({}, fixture.config);
        QCOMPARE(fixture.end(), EndReason::BudgetExhausted);

        fixture.config.maxDollars = 3;
        QVERIFY(fixture.loop->resume(fixture.config));
        QVERIFY(fixture.history().endsWith(u"model:call tool:error"));
    }

    void aCapWithoutAPriceStopsTheWork()
    {
        LoopFixture fixture;
        fixture.config = {.model = modelInfo(u"unpriced"_s), .maxDollars = 1};
        fixture.submit();
        QCOMPARE(fixture.end(), EndReason::BudgetExhausted);
        QVERIFY(fixture.model.requests().isEmpty());
    }

    void aFullDiskStopsTheWorkAndLosesNothing()
    {
        LoopFixture fixture;
        fixture.submit();
        Exchange &first = fixture.model.next();
        const qint64 stored = QFileInfo(fixture.transcriptPath()).size();
        {
            const FullDisk full(stored + 20);
            first.reply({{bashCall(u"touch ran"_s)}});
            QCOMPARE(fixture.end(), EndReason::StorageFailed);
        }
        QCOMPARE(QFileInfo(fixture.transcriptPath()).size(), stored);
        QVERIFY(!fixture.scratch.exists(u"ran"_s));

        fixture.submit(u"There is room now."_s);
        fixture.model.next();
        fixture.reload();
        fixture.submit(u"Again."_s);
        QCOMPARE(fixture.history(), u"user:Go. model:call tool:error user:There is room now. user:Again."_s);
        QCOMPARE(fixture.boundaries(), QList<Boundary::Cause>());
    }

    void aCallThatACrashLeftOpenGetsAResult()
    {
        LoopFixture fixture;
        fixture.setRules("{}");
        fixture.submit();
        fixture.model.next().reply({{Thinking()}, {readCall(u"a"_s)}, {realBashCall(u"deploy"_s)}});
        fixture.nextQuestion();
        fixture.reload();
        fixture.submit(u"Well?"_s);
        QCOMPARE(fixture.history(), u"user:Go. model:thinking+call+call tool:error tool:error user:Well?"_s);
        VERIFY_CONTAINS(fixture.sentText(), u"It may have run"_s);
    }

    void otherInstructionsMakeABoundary()
    {
        LoopFixture fixture;
        fixture.submit();
        fixture.model.next().reply({{Thinking()}, {Text{u"A"_s}}});
        fixture.end();
        fixture.prefix.system.append(u"Use tabs."_s);
        fixture.reload();
        fixture.submit();
        QCOMPARE(fixture.history(), u"user:Go. model:A user:Go."_s);
        QCOMPARE(fixture.model.next().request().prefix, fixture.prefix);
    }
};

SYSTOLE_TEST(RecoveryTest)

} // namespace

#include "RecoveryTest.moc"
