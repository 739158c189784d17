#include "tests/core/session/SessionFixture.h"
#include "tests/support/Gate.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests what happens when a request arrives in the middle of other work.
class SessionTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addTransports(); }

    void aCommandsShellLineStaysInTheDraftThatItWasAllowedFor()
    {
        SessionFixture fixture;
        Gate gate(fixture.scratch);
        fixture.scratch.write(u"../home/.claude/commands/mark.md"_s, "Marked: !`touch x`");
        fixture.addHook(u"PreToolUse"_s, gate.command());
        fixture.open("{'permissions': {'defaultMode': 'draft'}}");
        fixture.server.say(u"Done."_s);
        fixture.submit(u"/mark"_s);
        gate.waitForArrivals();
        QVERIFY(fixture.ask(request::SetMode{PermissionMode::Default}));
        gate.open();

        fixture.next<TurnEnded>();
        QVERIFY(!fixture.scratch.exists(u"x"_s));
        QCOMPARE(fixture.next<ModeSwitchBlocked>().wanted, PermissionMode::Default);
    }

    void aHunkCanBeRevertedBeforeAnyMessageIsRecorded()
    {
        SessionFixture fixture;
        fixture.scratch.write(u"a"_s, "old\n");
        fixture.scratch.write(u"../home/.claude/commands/mark.md"_s, "!`echo new > a` !`tail -f /dev/null`");
        fixture.open("{'permissions': {'allow': ['Bash']}}");
        fixture.submit(u"/mark"_s);
        while (fixture.next<ChangeHistoryUpdated>().session.isEmpty()) {}
        QVERIFY(fixture.ask(request::Stop()));
        fixture.next<TurnEnded>();
        QVERIFY(fixture.eventsOf<MessageRecorded>().isEmpty());

        // The request is refused until the stopped command has ended.
        waitUntil([&fixture] {
            const int revision = fixture.eventsOf<ChangeHistoryUpdated>().last().revision;
            return fixture.ask(request::RevertHunk{revision, false, fixture.scratch.path(u"a"_s), 0})
                .has_value();
        });
        QCOMPARE(fixture.scratch.read(u"a"_s), "old\n");
    }

    void aModelThatIsPickedBeforeTheFirstRequestGetsIt()
    {
        SessionFixture fixture;
        Gate gate(fixture.scratch);
        fixture.addHook(u"UserPromptSubmit"_s, gate.command());
        fixture.open();
        fixture.server.say(u"Done."_s);
        fixture.submit();
        gate.waitForArrivals();
        QVERIFY(fixture.ask(request::SetModel{{u"anthropic"_s, u"claude-other"_s}}));
        gate.open();

        fixture.next<TurnEnded>();
        QCOMPARE(fixture.server.requests().first().body[u"model"].toString(), u"claude-other"_s);
    }

    void switchingToDraftDoesNotBlockTheSession()
    {
        SessionFixture fixture;
        fixture.open("{'permissions': {'defaultMode': 'acceptEdits'}}");
        fixture.holdWrites();
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.server.say({{writeCall(u"b"_s, u"x"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.submit();
        fixture.waitForHeldWrite();
        QVERIFY(fixture.ask(request::SetMode{PermissionMode::Draft}));
        QVERIFY(fixture.ask(request::InspectContext()));
        fixture.releaseWrites();

        fixture.next<TurnEnded>();
        QVERIFY(fixture.scratch.exists(u"a"_s));
        QVERIFY(!fixture.scratch.exists(u"b"_s));
    }

    void stopEndsEveryKindOfHook_data()
    {
        QTest::addColumn<QString>("event");
        QTest::addColumn<QString>("prompt");
        QTest::addColumn<ToolCall>("call");
        QTest::newRow("side question") << "UserPromptSubmit" << "/btw why" << ToolCall();
        QTest::newRow("compaction") << "UserPromptSubmit" << "/compact briefly" << ToolCall();
        QTest::newRow("subagent") << "SubagentStart" << "Go." << agentCall(u"Look."_s);
        QTest::newRow("question") << "Notification" << "Go." << writeCall(u"a"_s, u"x"_s);
    }
    void stopEndsEveryKindOfHook()
    {
        QFETCH(const QString, event);
        QFETCH(const QString, prompt);
        QFETCH(const ToolCall, call);
        SessionFixture fixture;
        fixture.addHook(event, sleeper(u"hook"_s));
        fixture.open();
        fixture.server.say({{call}});
        fixture.submit(prompt);
        waitUntil([&fixture] { return fixture.scratch.exists(u"hook"_s); });

        QVERIFY(fixture.ask(request::Stop()));
        waitUntil([&fixture] { return !isRunning(fixture.scratch.path(u"hook"_s)); });
        fixture.sync();
        QCOMPARE(fixture.server.requests().size(), call.name.isEmpty() ? 0 : 1);
        QVERIFY(fixture.server.subagentRequests().isEmpty());
    }

    void anEditThatIsWrittenAsTheSessionClosesGetsItsResult()
    {
        SessionFixture fixture;
        fixture.open("{'permissions': {'defaultMode': 'acceptEdits'}}");
        fixture.holdWrites();
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.submit();
        fixture.waitForHeldWrite();
        fixture.submit(u"This comes back once closing has begun."_s);
        fixture.session->send(request::Close{u"other"_s});
        fixture.next<PromptsReturned>();
        fixture.releaseWrites();

        fixture.reopen();
        QCOMPARE(fixture.scratch.read(u"a"_s), "x");
        fixture.server.say(u"Done."_s);
        fixture.submit();
        waitUntil([&fixture] { return fixture.server.requests().size() == 2; });
        VERIFY_CONTAINS(fixture.server.requests().last().results().value(0), u"Created a"_s);
    }

    void aRestoredBuildProductIsOlderThanTheSources()
    {
        SessionFixture fixture;
        fixture.scratch.shell(u"git init -q; echo out > .gitignore; mkdir out; printf 'a\\0' > out/program; "
                              "echo a > out/config.h"_s);
        fixture.open("{'permissions': {'allow': ['Bash']}}");
        fixture.runTurn({{bashCall(u"echo b | tee out/program out/config.h"_s)}});
        fixture.scratch.shell(u"echo mine > source.c; touch -d yesterday source.c"_s);
        const QString point = fixture.ask(request::ListRewindPoints())->first().id;
        const RewindPlan plan = fixture.ask(request::PlanRewind{point}).value();
        QVERIFY(fixture.ask(request::RewindTo{point, false, plan.id, {true, true}}));
        QCOMPARE(fixture.scratch.shell(u"ls -t source.c out/*"_s),
                 u"out/config.h\nsource.c\nout/program\n"_s);
    }

    void aRewindNamesAPlanThatTheEngineKept()
    {
        SessionFixture fixture;
        fixture.open("{'permissions': {'defaultMode': 'acceptEdits'}}");
        fixture.runTurn({{writeCall(u"a"_s, u"x"_s)}});
        const QString point = fixture.ask(request::ListRewindPoints())->first().id;
        const RewindPlan stale = fixture.ask(request::PlanRewind{point}).value();
        fixture.runTurn();
        QCOMPARE(fixture.ask(request::RewindTo{point, true, stale.id, {true}}).error().kind,
                 ErrorKind::Conflict);

        const RewindPlan plan = fixture.ask(request::PlanRewind{point}).value();
        QCOMPARE(fixture.ask(request::RewindTo{point, true, plan.id, {true, true}}).error().kind,
                 ErrorKind::InvalidInput);
        QVERIFY(fixture.scratch.exists(u"a"_s));
        QVERIFY(fixture.ask(request::RewindTo{point, true, plan.id, {true}}));
        QVERIFY(!fixture.scratch.exists(u"a"_s));
    }
};

SYSTOLE_TEST(SessionTest)

} // namespace

#include "SessionTest.moc"
