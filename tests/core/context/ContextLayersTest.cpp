#include "core/context/Compaction.h"
#include "core/conversation/TokenEstimate.h"
#include "tests/support/LoopBench.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QRegularExpression>

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

using Cause = Boundary::Cause;
using Source = QuerySource;

const QString rule = u"Never touch vendor."_s;

/// A window of 48K: pressure starts at 24K, compaction at 38K, and the blocking limit is near 41K.
struct Bench : LoopBench {
    explicit Bench(const QByteArray &settings = "{}")
        : LoopBench(settings)
    {
        config.model.contextWindow = 48'000;
        config.maxRetries = 0;
        submit(rule);
    }

    /// Answers with the request's estimated size as its real one.
    void reply(const QList<Block> &blocks)
    {
        Exchange &exchange = model.next();
        qint64 size = estimateTokens(prefix);
        for (const MessagePtr &message : exchange.request().messages)
            size += estimateTokens(*message);
        exchange.reply(blocks, std::nullopt, {.uncachedInput = size, .output = 10});
    }

    /// About 4K tokens in a result, which can be cleared.
    ToolCall readOf(const QString &name) const
    {
        scratch.write(name, (name.toUtf8() + QByteArray(160, 'x') + '\n').repeated(100));
        return readCall(name);
    }

    /// Tokens in the model's own words, which only a summary can free.
    void talk(int tokens) { reply({{Text{QString(tokens * 4LL, u'w')}}, {readCall(u"absent"_s)}}); }
};

class ContextLayersTest : public QObject
{
    Q_OBJECT

private slots:
    void theLimitsAreThoseOfTheDesign()
    {
        constexpr auto large = ContextLimits::of(200'000, 64'000);
        QCOMPARE(large.autocompact, 167'000);
        QCOMPARE(large.blocking, 177'000);
        constexpr auto small = ContextLimits::of(16'000, 32'000);
        QVERIFY(small.pressure + small.resultsOfOneResponse < small.autocompact
                && small.autocompact < small.blocking);
    }

    void aLongResultKeepsItsEndsAndGoesToAFile()
    {
        Bench bench;
        bench.scratch.write(u"a"_s, "first\n" + (QByteArray(60, 'x') + '\n').repeated(1000) + "last\n");
        bench.reply({{readCall(u"a"_s)}});
        const QString sent = bench.sentText();
        QVERIFY(sent.contains(u"1\tfirst\n") && sent.contains(u"1002\tlast\n")
                && estimateTokens(sent) < 8200);

        const QString file = QRegularExpression(uR"(/.*result-\w+\.txt)"_s).match(sent).captured();
        bench.reply({{readCall(file, json("{'offset': 700, 'limit': 1}"))}, {writeCall(u"a"_s, {})}});
        VERIFY_CONTAINS(bench.sentText(), u"700\t700\txxx"_s);
        VERIFY_CONTAINS(bench.sentText(), u"you have not seen all of it"_s);
    }

    void manyResultsShareTheRoom()
    {
        Bench bench;
        QList<Block> calls;
        for (int index = 0; index < 15; ++index)
            calls.append({bench.readOf(u"f%1"_s.arg(index))});
        bench.reply(calls);
        QVERIFY(estimateTokens(bench.sentText()) < 15'000);
    }

    void underPressureOldResultsAndSpentStepsGo()
    {
        Bench bench;
        bench.config.autoCompact = false;
        bench.reply({{bench.readOf(u"again"_s)}});
        bench.reply({{readCall(u"dead end"_s)}});
        bench.reply({{Text{u"Said."_s}}, {bench.readOf(u"old"_s)}});
        for (const QString &name : {u"b"_s, u"again"_s, u"c"_s})
            bench.reply({{Thinking()}, {bench.readOf(name)}});
        bench.model.next();
        QCOMPARE(bench.boundaries(), QList<Cause>());

        bench.reply({{bench.readOf(u"d"_s)}});
        QCOMPARE(bench.history(),
                 u"user:%1 model:Said.+call tool:result"_s.arg(rule)
                     + u" model:call tool:result"_s.repeated(4));
        QCOMPARE(bench.boundaries(), {Cause::Microcompact});
        QCOMPARE(bench.sentText().count(u"was cleared"), 3);
        VERIFY_CONTAINS(bench.sentText(), u"100\tcxx"_s);
    }

    void aColdCacheIsAChanceToClear()
    {
        Bench bench;
        for (const QString &name : {u"a"_s, u"b"_s, u"c"_s, u"d"_s})
            bench.reply({{bench.readOf(name)}});
        bench.reply({{Text{u"Done."_s}}});
        for (const auto idle : {59min, 61min}) {
            bench.end();
            bench.clock.advance(idle);
            bench.submit();
            bench.reply({{Text{u"Done."_s}}});
            QCOMPARE(bench.boundaries().size(), idle > 60min ? 1 : 0);
        }
    }

    void whatCannotBeClearedIsCollapsed()
    {
        Bench bench;
        for (int step = 0; step < 5; ++step)
            bench.talk(5000);
        QCOMPARE(bench.history(Source::Collapse).count(u"model:"), 5);
        bench.model.next(Source::Collapse).reply(u"Well. <summary>Folded.</summary>"_s);

        QCOMPARE(bench.history().count(u"model:"), 2);
        QVERIFY(bench.history().startsWith(u"user:%1 note model:"_s.arg(rule)));
        VERIFY_CONTAINS(bench.sentText(), u"\nFolded.\n"_s);
        QCOMPARE(bench.reported<MessageRecorded>().size(), 11);
    }

    void aFullWindowIsSummarisedAndTheWorkReattached()
    {
        Bench bench("{'hooks': {'SessionStart': [{'matcher': 'compact', 'hooks': [{'type': 'command', "
                    "'command': 'echo from-the-hook'}]}]}}");
        bench.config.taskBudget = 100'000;
        bench.loop->stop();
        bench.submit(u"Second prompt."_s);
        bench.reply(
            {{writeCall(u"notes"_s, u"quince\n"_s)},
             {call(u"TodoWrite"_s, json("{'todos': [{'content': 'Ship it', 'status': 'pending'}]}"))}});
        bench.talk(40'000);
        VERIFY_CONTAINS(bench.sentText(Source::Compact), u"9. Next step"_s);
        bench.model.next(Source::Compact).reply(u"<summary>All so far.</summary>"_s);

        QCOMPARE(bench.history(), u"user:%1 user:Second prompt. note note note note"_s.arg(rule));
        for (const QString &part :
             {u"All so far."_s, u"[pending] Ship it"_s, u"1\tquince"_s, u"from-the-hook"_s})
            VERIFY_CONTAINS(bench.sentText(), part);
        QCOMPARE(bench.model.next().request().taskBudget->remaining, 100'000 - 20);
        QCOMPARE(bench.boundaries(), {Cause::Autocompact});
    }

    void sessionMemorySparesTheModelCall()
    {
        Bench bench;
        bench.talk(20'000);
        bench.model.next();
        QVERIFY(!bench.model.find(Source::Memory));
        bench.talk(10);
        bench.model.next(Source::Memory).reply(u"<summary>Remembered.</summary>"_s);
        bench.talk(10);
        QVERIFY(!bench.model.find(Source::Memory));

        bench.reply({{Text{QString(76'000, u'n')}}, {readCall(u"absent"_s)}});
        VERIFY_CONTAINS(bench.sentText(), u"Remembered."_s);
        QCOMPARE(bench.history().count(u"model:"), 3);
        QCOMPARE(bench.boundaries(), {Cause::Autocompact});
        QVERIFY(bench.model.requests(Source::Compact).isEmpty());
    }

    void threeFailuresSwitchItOffUntilACompactionWorks()
    {
        Bench bench;
        bench.talk(38'500);
        for (int failure = 0; failure < 3; ++failure) {
            bench.model.next(Source::Compact).fail({ModelError::Kind::Server});
            bench.talk(10);
        }
        VERIFY_CONTAINS(bench.reported<Warning>().value(0).text, u"Automatic compaction is off"_s);
        bench.talk(3000);
        QCOMPARE(bench.end(), End::BlockingLimit);
        QCOMPARE(bench.model.requests(Source::Compact).size(), 3);

        bench.loop->compact(u"the parser"_s, bench.config);
        VERIFY_CONTAINS(bench.sentText(Source::Compact), u"focus on: the parser"_s);
        bench.model.next(Source::Compact).reply(u"Short."_s);
        QCOMPARE(bench.end(), End::Completed);
        bench.submit();
        bench.talk(40'000);
        bench.model.next(Source::Compact);
    }

    void anOverflowIsDrainedThenCompactedThenShown()
    {
        Bench bench;
        for (const QString &name : {u"a"_s, u"b"_s, u"c"_s, u"d"_s})
            bench.reply({{bench.readOf(name)}});
        bench.model.next().fail({.kind = ModelError::Kind::PromptTooLong, .namedLimit = 40'000});
        QCOMPARE(bench.reason(), Continue::CollapseDrainRetry);
        QCOMPARE(bench.boundaries(), {Cause::Microcompact});

        bench.model.next().reply({{Text{u"Cut"_s}}}, StopReason::ContextFull);
        bench.model.next(Source::Compact).reply(u"Short."_s);
        QCOMPARE(bench.reason(), Continue::ReactiveCompactRetry);
        VERIFY_CONTAINS(bench.sentText(), u"100\tdxx"_s);
        QVERIFY(bench.reported<TurnEnded>().isEmpty());

        bench.model.next().fail({ModelError::Kind::PromptTooLong});
        QCOMPARE(bench.end(), End::PromptTooLong);
        bench.reload();
        QCOMPARE(limitsFor(bench.config.model, bench.transcript->projection()).window, 40'000);
    }

    void aSummaryRequestThatIsTooLongShrinksTwice()
    {
        Bench bench;
        for (int step = 0; step < 9; ++step)
            bench.reply({{Thinking()}, {Text{QString(4000, u'w')}}, {readCall(u"absent"_s)}});
        bench.model.next().fail({ModelError::Kind::PromptTooLong});
        for (const int responses : {9, 6, 4}) {
            QCOMPARE(bench.history(Source::Compact).count(u"model:"), responses);
            QCOMPARE(bench.history(Source::Compact).contains(u"thinking"), responses == 9);
            VERIFY_CONTAINS(bench.sentText(Source::Compact), rule);
            bench.model.next(Source::Compact).fail({ModelError::Kind::PromptTooLong});
        }
        QCOMPARE(bench.end(), End::PromptTooLong);
    }

    void ofTooManyPromptsTheFirstAndTheNewestStay()
    {
        Bench bench;
        for (const QChar letter : u"abc"_s) {
            bench.reply({{Text{u"Done."_s}}});
            bench.end();
            bench.submit(QString(16'000, letter));
        }
        bench.reply({{Text{u"Done."_s}}});
        bench.end();
        bench.loop->compact({}, bench.config);
        bench.model.next(Source::Compact).reply(u"Short."_s);
        bench.end();
        bench.submit();
        QCOMPARE(bench.history(),
                 u"user:%1 user:%2 user:%3 note user:Go."_s.arg(rule, QString(16'000, u'b'),
                                                                QString(16'000, u'c')));
    }

    void aNoteFromADialogOutlivesItsResult()
    {
        Bench bench;
        bench.setRules("{}");
        bench.reply({{bashCall(u"deploy"_s)}});
        waitUntil([&bench] { return !bench.reported<ApprovalRequested>().isEmpty(); });
        bench.loop->decide({.requestId = bench.reported<ApprovalRequested>().first().request.id,
                            .note = u"Never on a Friday."_s});
        bench.talk(40'000);
        for (int compaction = 0; compaction < 2; ++compaction) {
            bench.model.next(Source::Compact).reply(u"Short."_s);
            QCOMPARE(bench.sentText().count(u"Never on a Friday."), 1);
            bench.talk(40'000);
        }
    }

    void aPromptTooLongForTheWindowIsHandedBack()
    {
        Bench bench;
        bench.reply({{Text{u"Done."_s}}});
        bench.end();
        bench.submit(QString(200'000, u'x'));
        QCOMPARE(bench.end(), End::BlockingLimit);
        QCOMPARE(bench.reported<PromptsReturned>().size(), 1);
        bench.submit();
        QCOMPARE(bench.history(), u"user:%1 model:Done. user:Go."_s.arg(rule));
    }

    void theLongestPromptThatIsTakenReachesTheModel()
    {
        for (const int window : {16'000, 200'000}) {
            LoopBench bench;
            bench.config.model.contextWindow = window;
            bench.prefix.system = {QString(11'000, u's')};
            const Projection &projection = bench.transcript->projection();
            const QString prompt(
                longestPrompt(projection, limitsFor(bench.config.model, projection)) * bytesPerToken, u'x');
            bench.submit(prompt);
            QCOMPARE(bench.sentText().trimmed(), prompt);
        }
    }

    void anUnrulySummaryStillServes()
    {
        Bench bench;
        bench.talk(40'000);
        VERIFY_CONTAINS(bench.sentText(Source::Compact), u"Use at most 1740 words"_s);
        bench.model.next(Source::Compact).reply({{Text{u"Let me look."_s}}, {readCall(u"a"_s)}});
        QVERIFY(!bench.model.next(Source::Compact).request().mayCallTools);
        bench.model.next(Source::Compact)
            .reply({{Text{u"<summary>It is cut sh"_s}}}, StopReason::OutputLimit);
        VERIFY_CONTAINS(bench.sentText(), u"\nIt is cut sh\n"_s);
    }

    void theFallbackModelWritesTheSummaryIfNeedBe()
    {
        Bench bench;
        bench.config.fallbackModel = {.id = u"other"_s, .contextWindow = 48'000};
        bench.loop->stop();
        bench.submit();
        bench.talk(40'000);
        bench.model.next(Source::Compact).fail({ModelError::Kind::NotFound});
        QCOMPARE(bench.model.next(Source::Compact).request().model.id, u"other"_s);
        bench.model.next(Source::Compact).reply(u"Short."_s);
        QCOMPARE(bench.model.next().request().model.id, u"other"_s);
    }

    void compactionThatLeavesNoRoomIsNotRepeatedForEver()
    {
        Bench bench;
        bench.prefix.system = {QString(132'000, u's')};
        bench.reply({{Text{u"Done."_s}}});
        bench.end();
        bench.submit();
        while (bench.reported<TurnEnded>().size() < 2) {
            waitUntil([&bench] { return bench.loop->isIdle() || !bench.model.open().isEmpty(); });
            if (bench.model.find())
                bench.talk(9000);
            for (const Source source : {Source::Memory, Source::Collapse, Source::Compact}) {
                if (Exchange *summary = bench.model.find(source))
                    summary->reply(u"Short."_s);
            }
            QVERIFY(bench.boundaries().count(Cause::Autocompact) <= 3);
        }
        QCOMPARE(bench.end(), End::BlockingLimit);
        VERIFY_CONTAINS(bench.reported<Warning>().value(0).text, u"no room to work"_s);
    }

    void stopEndsASummaryAndChangesNothing()
    {
        Bench bench;
        bench.talk(40'000);
        bench.model.next(Source::Compact);
        bench.loop->stop();
        QCOMPARE(bench.end(), End::AbortedStreaming);
        QVERIFY(bench.model.open().isEmpty() && bench.boundaries().isEmpty());
        QVERIFY(!bench.reported<Summarising>().last().underWay);
    }
};

SYSTOLE_TEST(ContextLayersTest)

} // namespace

#include "ContextLayersTest.moc"
