#include "tests/core/session/SessionFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests that the engine checks each answer against its question.
class AnswersTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addTransports(); }

    void anAnswerThatDoesNotFitWritesNothing_data()
    {
        QTest::addColumn<Answer>("answer");
        const HunkSelection all{{true}};
        QTest::newRow("no hunks") << Answer();
        QTest::newRow("unknown hunk") << Answer{.hunks = {{true, true}}};
        QTest::newRow("unknown file") << Answer{.hunks = {{true}, {true}}};
        QTest::newRow("rewrite of an unknown hunk") << Answer{.hunks = all, .rewrites = {{0, 1, {"x\n"}}}};
        QTest::newRow("rewrite of an unknown file") << Answer{.hunks = all, .rewrites = {{-1, 0, {"x\n"}}}};
        QTest::newRow("comment on an unknown file") << Answer{.hunks = all, .comments = {{.file = 1}}};
        QTest::newRow("rule not offered") << Answer{.hunks = all, .rules = {u"Bash"_s}};
        QTest::newRow("mode not offered") << Answer{.hunks = all, .mode = PermissionMode::BypassPermissions};
        QTest::newRow("other revision") << Answer{.hunks = all, .revision = 1};
    }
    void anAnswerThatDoesNotFitWritesNothing()
    {
        QFETCH(Answer, answer);
        SessionFixture fixture;
        fixture.open();
        fixture.server.say({{writeCall(u"a"_s, u"new\n"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.submit();
        answer.requestId = fixture.next<ApprovalRequested>().request.id;
        answer.approved = true;
        QVERIFY(!fixture.ask(request::Decide{answer}));

        // The question is still open, and can be answered only once.
        QVERIFY(fixture.ask(request::Decide{{answer.requestId, false}}));
        QVERIFY(!fixture.ask(request::Decide{{answer.requestId, true, {{true}}}}));
        fixture.next<TurnEnded>();
        QVERIFY(!fixture.scratch.exists(u"a"_s));
    }

    void anAnswerToTheReviewBeforeTheUsersSaveIsRefused()
    {
        SessionFixture fixture;
        fixture.scratch.write(u"a"_s, "1\n2\n3\n4\n5\n6\n");
        fixture.open();
        fixture.server.say({{editCall(u"a"_s, u"1"_s, u"one"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.submit();
        const QString id = fixture.next<ApprovalRequested>().request.id;
        fixture.scratch.shell(u"sed -i s/6/six/ a"_s);
        const int revision = fixture.next<ReviewRevised>().revision;

        Answer answer{.requestId = id, .approved = true, .hunks = {{true}}, .rewrites = {{0, 0, {"uno\n"}}}};
        QCOMPARE(fixture.ask(request::Decide{answer}).error().kind, ErrorKind::Conflict);
        answer.revision = revision;
        QVERIFY(fixture.ask(request::Decide{answer}));
        fixture.next<TurnEnded>();
        QCOMPARE(fixture.scratch.read(u"a"_s), "uno\n2\n3\n4\n5\nsix\n");
    }

    void onlyTheNewestReviewOfADraftCanBeApplied()
    {
        SessionFixture fixture;
        fixture.open("{'permissions': {'defaultMode': 'draft'}}");
        fixture.runTurn({{writeCall(u"a"_s, u"x"_s)}});
        const QString older = fixture.ask(request::ReviewDraft())->id;
        const QString newer = fixture.ask(request::ReviewDraft())->id;
        QVERIFY(!fixture.ask(request::Decide{{older, true, {{true}}}}));
        QVERIFY(!fixture.scratch.exists(u"a"_s));
        QVERIFY(fixture.ask(request::Decide{{newer, true, {{true}}}}));
        QCOMPARE(fixture.scratch.read(u"a"_s), "x");
        QVERIFY(!fixture.ask(request::Decide{{newer, true, {{true}}}}));
    }
};

SYSTOLE_TEST(AnswersTest)

} // namespace

#include "AnswersTest.moc"
