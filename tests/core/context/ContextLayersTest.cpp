#include "core/context/Compaction.h"
#include "core/conversation/TokenEstimate.h"
#include "tests/support/LoopFixture.h"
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

/// Uses a context window of 48K tokens: context pressure starts at 24K, compaction starts at 38K, and the
/// blocking limit is near 41K.
struct LayersFixture : LoopFixture {
    explicit LayersFixture(const QByteArray &settings = "{}")
        : LoopFixture(settings)
    {
        config.model.contextWindow = 48'000;
        config.maxRetries = 0;
        submit(rule);
    }

    /// Answers the next request, and reports the request's estimated size as its real token usage.
    void reply(const QList<Block> &blocks)
    {
        Exchange &exchange = model.next();
        qint64 size = estimateTokens(prefix);
        for (const MessagePtr &message : exchange.request().messages)
            size += estimateTokens(*message);
        exchange.reply(blocks, std::nullopt, {.uncachedInput = size, .output = 10});
    }

    /// Returns a Read call whose result has about 4K tokens, which can be cleared from the context.
    ToolCall readOf(const QString &name) const
    {
        scratch.write(name, (name.toUtf8() + QByteArray(160, 'x') + '\n').repeated(100));
        return readCall(name);
    }

    /// Replies with about `tokens` tokens of model text, which only a summary can remove from the context.
    void talk(int tokens) { reply({{Text{QString(tokens * 4LL, u'w')}}, {failingRead()}}); }

    /// Returns a new call each time, since the loop breaks off a model that repeats a failing one.
    ToolCall failingRead() const { return readCall(u"absent%1"_s.arg(model.requests().size())); }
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
        LayersFixture fixture;
        fixture.scratch.write(
            u"a"_s,
            "first\n" + (QByteArray(27, 'x') + "\xe4\xb8\xad"_ba.repeated(30) + '\n').repeated(400)
                + "last\n");
        fixture.reply({{bashCall(u"cat a"_s)}});
        const QString sent = fixture.sentText();
        QVERIFY(sent.contains(u"first\n") && sent.contains(u"last\n") && estimateTokens(sent) < 8200);

        const QString file = QRegularExpression(uR"(/.*result-\w+\.txt)"_s).match(sent).captured();
        fixture.reply({{readCall(file, json("{'offset': 200, 'limit': 1}"))}});
        VERIFY_CONTAINS(fixture.sentText(), u"200\txxx"_s);
    }

    void aReadThatEndedEarlyIsNoBaseForWrite()
    {
        LayersFixture fixture;
        fixture.scratch.write(u"a"_s, (QByteArray(60, 'x') + '\n').repeated(1000));
        fixture.reply({{readCall(u"a"_s)}});
        fixture.reply({{writeCall(u"a"_s, {})}});
        VERIFY_CONTAINS(fixture.sentText(), u"you have not seen all of it"_s);
    }

    void manyResultsShareTheRoom()
    {
        LayersFixture fixture;
        QList<Block> calls;
        for (int index = 0; index < 15; ++index)
            calls.append({fixture.readOf(u"f%1"_s.arg(index))});
        fixture.reply(calls);
        QVERIFY(estimateTokens(fixture.sentText()) < 15'000);
    }

    void underPressureOldResultsAndSpentStepsGo()
    {
        LayersFixture fixture;
        fixture.config.autoCompact = false;
        fixture.reply({{fixture.readOf(u"again"_s)}});
        fixture.reply({{readCall(u"dead end"_s)}});
        fixture.reply({{Text{u"Said."_s}}, {fixture.readOf(u"old"_s)}});
        for (const QString &name : {u"b"_s, u"again"_s, u"c"_s})
            fixture.reply({{Thinking()}, {fixture.readOf(name)}});
        fixture.model.next();
        QCOMPARE(fixture.boundaries(), QList<Cause>());

        fixture.reply({{fixture.readOf(u"d"_s)}});
        QCOMPARE(fixture.history(),
                 u"user:%1 model:Said.+call tool:result"_s.arg(rule)
                     + u" model:call tool:result"_s.repeated(4));
        QCOMPARE(fixture.boundaries(), {Cause::Microcompact});
        QCOMPARE(fixture.sentText().count(u"was cleared"), 3);
        VERIFY_CONTAINS(fixture.sentText(), u"100\tcxx"_s);
    }

    void aColdCacheIsAChanceToClear()
    {
        LayersFixture fixture;
        for (const QString &name : {u"a"_s, u"b"_s, u"c"_s, u"d"_s})
            fixture.reply({{fixture.readOf(name)}});
        fixture.reply({{Text{u"Done."_s}}});
        for (const auto idle : {59min, 61min}) {
            fixture.end();
            fixture.clock.advance(idle);
            fixture.submit();
            fixture.reply({{Text{u"Done."_s}}});
            QCOMPARE(fixture.boundaries().size(), idle > 60min ? 1 : 0);
        }
    }

    void whatCannotBeClearedIsCollapsed()
    {
        LayersFixture fixture;
        for (int step = 0; step < 5; ++step)
            fixture.talk(5000);
        QCOMPARE(fixture.history(Source::Collapse).count(u"model:"), 5);
        fixture.model.next(Source::Collapse).reply(u"Well. <summary>Folded.</summary>"_s);

        QCOMPARE(fixture.history().count(u"model:"), 2);
        QVERIFY(fixture.history().startsWith(u"user:%1 note model:"_s.arg(rule)));
        VERIFY_CONTAINS(fixture.sentText(), u"\nFolded.\n"_s);
        QCOMPARE(fixture.emitted<MessageRecorded>().size(), 11);
    }

    void aFullContextWindowIsSummarisedAndTheWorkReattached()
    {
        LayersFixture fixture(
            "{'hooks': {'SessionStart': [{'matcher': 'compact', 'hooks': [{'type': 'command', "
            "'command': 'echo from-the-hook'}]}]}}");
        fixture.config.taskBudget = 100'000;
        fixture.loop->stop();
        fixture.submit(u"Second prompt."_s);
        fixture.reply(
            {{writeCall(u"notes"_s, u"quince\n"_s)},
             {call(u"TodoWrite"_s, json("{'todos': [{'content': 'Ship it', 'status': 'pending'}]}"))}});
        fixture.talk(40'000);
        VERIFY_CONTAINS(fixture.sentText(Source::Compact), u"9. Next step"_s);
        fixture.model.next(Source::Compact).reply(u"<summary>All so far.</summary>"_s);

        QCOMPARE(fixture.history(), u"user:%1 user:Second prompt. note note note note"_s.arg(rule));
        for (const QString &part :
             {u"All so far."_s, u"[pending] Ship it"_s, u"1\tquince"_s, u"from-the-hook"_s})
            VERIFY_CONTAINS(fixture.sentText(), part);
        QCOMPARE(fixture.model.next().request().taskBudget->remaining, 100'000 - 20);
        QCOMPARE(fixture.boundaries(), {Cause::Autocompact});
    }

    void sessionMemorySparesTheModelCall()
    {
        LayersFixture fixture;
        fixture.talk(20'000);
        fixture.model.next();
        QVERIFY(!fixture.model.find(Source::Memory));
        fixture.talk(10);
        fixture.model.next(Source::Memory).reply(u"<summary>Remembered.</summary>"_s);
        fixture.talk(10);
        QVERIFY(!fixture.model.find(Source::Memory));

        fixture.reply({{Text{QString(76'000, u'n')}}, {readCall(u"absent"_s)}});
        VERIFY_CONTAINS(fixture.sentText(), u"Remembered."_s);
        QCOMPARE(fixture.history().count(u"model:"), 3);
        QCOMPARE(fixture.boundaries(), {Cause::Autocompact});
        QVERIFY(fixture.model.requests(Source::Compact).isEmpty());
    }

    void threeFailuresSwitchItOffUntilACompactionWorks()
    {
        LayersFixture fixture;
        fixture.talk(38'500);
        for (int failure = 0; failure < 3; ++failure) {
            fixture.model.next(Source::Compact).fail({ModelError::Kind::Server});
            fixture.talk(10);
        }
        VERIFY_CONTAINS(fixture.emitted<Warning>().value(0).text, u"Automatic compaction is off"_s);
        fixture.talk(3000);
        QCOMPARE(fixture.end(), EndReason::BlockingLimit);
        QCOMPARE(fixture.model.requests(Source::Compact).size(), 3);

        fixture.loop->compact(u"the parser"_s, fixture.config);
        VERIFY_CONTAINS(fixture.sentText(Source::Compact), u"focus on: the parser"_s);
        fixture.model.next(Source::Compact).reply(u"Short."_s);
        QCOMPARE(fixture.end(), EndReason::Completed);
        fixture.submit();
        fixture.talk(40'000);
        fixture.model.next(Source::Compact);
    }

    void anOverflowIsDrainedThenCompactedThenShown()
    {
        LayersFixture fixture;
        for (const QString &name : {u"a"_s, u"b"_s, u"c"_s, u"d"_s})
            fixture.reply({{fixture.readOf(name)}});
        fixture.model.next().fail({.kind = ModelError::Kind::PromptTooLong, .namedLimit = 40'000});
        QCOMPARE(fixture.reason(), ContinueReason::CollapseDrainRetry);
        QCOMPARE(fixture.boundaries(), {Cause::Microcompact});

        fixture.model.next().reply({{Text{u"Cut"_s}}}, StopReason::ContextFull);
        fixture.model.next(Source::Compact).reply(u"Short."_s);
        QCOMPARE(fixture.reason(), ContinueReason::ReactiveCompactRetry);
        VERIFY_CONTAINS(fixture.sentText(), u"100\tdxx"_s);
        QVERIFY(fixture.emitted<TurnEnded>().isEmpty());

        fixture.model.next().fail({ModelError::Kind::PromptTooLong});
        QCOMPARE(fixture.end(), EndReason::PromptTooLong);
        fixture.reload();
        QCOMPARE(limitsFor(fixture.config.model, fixture.transcript->projection()).window, 40'000);
    }

    void aSummaryRequestThatIsTooLongShrinksTwice()
    {
        LayersFixture fixture;
        for (int step = 0; step < 9; ++step)
            fixture.reply({{Thinking()}, {Text{QString(4000, u'w')}}, {fixture.failingRead()}});
        fixture.model.next().fail({ModelError::Kind::PromptTooLong});
        for (const int responses : {9, 6, 4}) {
            QCOMPARE(fixture.history(Source::Compact).count(u"model:"), responses);
            QCOMPARE(fixture.history(Source::Compact).contains(u"thinking"), responses == 9);
            VERIFY_CONTAINS(fixture.sentText(Source::Compact), rule);
            fixture.model.next(Source::Compact).fail({ModelError::Kind::PromptTooLong});
        }
        QCOMPARE(fixture.end(), EndReason::PromptTooLong);
    }

    void ofTooManyPromptsTheFirstAndTheNewestStay()
    {
        LayersFixture fixture;
        for (const QChar letter : u"abc"_s) {
            fixture.reply({{Text{u"Done."_s}}});
            fixture.end();
            fixture.submit(QString(16'000, letter));
        }
        fixture.reply({{Text{u"Done."_s}}});
        fixture.end();
        fixture.loop->compact({}, fixture.config);
        fixture.model.next(Source::Compact).reply(u"Short."_s);
        fixture.end();
        fixture.submit();
        QCOMPARE(fixture.history(),
                 u"user:%1 user:%2 user:%3 note user:Go."_s.arg(rule, QString(16'000, u'b'),
                                                                QString(16'000, u'c')));
    }

    void aNoteFromADialogOutlivesItsResult()
    {
        LayersFixture fixture;
        fixture.setRules("{}");
        fixture.reply({{realBashCall(u"deploy"_s)}});
        fixture.decide({.requestId = fixture.nextQuestion().id, .note = u"Never on a Friday."_s});
        fixture.talk(40'000);
        for (int compaction = 0; compaction < 2; ++compaction) {
            fixture.model.next(Source::Compact).reply(u"Short."_s);
            QCOMPARE(fixture.sentText().count(u"Never on a Friday."), 1);
            fixture.talk(40'000);
        }
    }

    void aPromptTooLongForTheContextWindowIsHandedBack()
    {
        LayersFixture fixture;
        fixture.reply({{Text{u"Done."_s}}});
        fixture.end();
        fixture.submit(QString(200'000, u'x'));
        QCOMPARE(fixture.end(), EndReason::BlockingLimit);
        QCOMPARE(fixture.emitted<PromptsReturned>().size(), 1);
        fixture.submit();
        QCOMPARE(fixture.history(), u"user:%1 model:Done. user:Go."_s.arg(rule));
    }

    void theLongestPromptThatIsTakenReachesTheModel()
    {
        for (const int window : {16'000, 200'000}) {
            LoopFixture fixture;
            fixture.config.model.contextWindow = window;
            fixture.prefix.system = {QString(11'000, u's')};
            const Projection &projection = fixture.transcript->projection();
            const QString prompt(
                longestPrompt(projection, limitsFor(fixture.config.model, projection)) * bytesPerToken, u'x');
            fixture.submit(prompt);
            QCOMPARE(fixture.sentText().trimmed(), prompt);
        }
    }

    void anUnrulySummaryStillServes()
    {
        LayersFixture fixture;
        fixture.talk(40'000);
        VERIFY_CONTAINS(fixture.sentText(Source::Compact), u"Use at most 1740 words"_s);
        fixture.model.next(Source::Compact).reply({{Text{u"Let me look."_s}}, {readCall(u"a"_s)}});
        QVERIFY(!fixture.model.next(Source::Compact).request().mayCallTools);
        fixture.model.next(Source::Compact)
            .reply({{Text{u"<summary>It is cut sh"_s}}}, StopReason::OutputLimit);
        VERIFY_CONTAINS(fixture.sentText(), u"\nIt is cut sh\n"_s);
    }

    void theFallbackModelWritesTheSummaryIfNeedBe()
    {
        LayersFixture fixture;
        fixture.config.fallbackModel = {.id = u"other"_s, .contextWindow = 48'000};
        fixture.loop->stop();
        fixture.submit();
        fixture.talk(40'000);
        fixture.model.next(Source::Compact).fail({ModelError::Kind::NotFound});
        QCOMPARE(fixture.model.next(Source::Compact).request().model.id, u"other"_s);
        fixture.model.next(Source::Compact).reply(u"Short."_s);
        QCOMPARE(fixture.model.next().request().model.id, u"other"_s);
    }

    void compactionThatLeavesNoRoomIsNotRepeatedForEver()
    {
        LayersFixture fixture;
        fixture.prefix.system = {QString(132'000, u's')};
        fixture.reply({{Text{u"Done."_s}}});
        fixture.end();
        fixture.submit();
        while (fixture.emitted<TurnEnded>().size() < 2) {
            waitUntil([&fixture] { return fixture.loop->isIdle() || !fixture.model.open().isEmpty(); });
            if (fixture.model.find())
                fixture.talk(9000);
            for (const Source source : {Source::Memory, Source::Collapse, Source::Compact}) {
                if (Exchange *summary = fixture.model.find(source))
                    summary->reply(u"Short."_s);
            }
            QVERIFY(fixture.boundaries().count(Cause::Autocompact) <= 3);
        }
        QCOMPARE(fixture.end(), EndReason::BlockingLimit);
        VERIFY_CONTAINS(fixture.emitted<Warning>().value(0).text, u"no room to work"_s);
    }

    void stopEndsASummaryAndChangesNothing()
    {
        LayersFixture fixture;
        fixture.talk(40'000);
        fixture.model.next(Source::Compact);
        fixture.loop->stop();
        QCOMPARE(fixture.end(), EndReason::AbortedStreaming);
        QVERIFY(fixture.model.open().isEmpty() && fixture.boundaries().isEmpty());
        QVERIFY(!fixture.emitted<Summarising>().last().underWay);
    }
};

SYSTOLE_TEST(ContextLayersTest)

} // namespace

#include "ContextLayersTest.moc"
