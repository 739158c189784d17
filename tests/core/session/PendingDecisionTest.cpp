#include "tests/core/session/SessionFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

Answer approvalOf(const ApprovalRequest &question)
{
    const auto *review = std::get_if<ReviewRequest>(&question.subject);
    return {question.id, true, review ? selectEveryHunk(review->changes, true) : HunkSelection()};
}

/// Closes the session while `calls` wait for the user, opens it again, and returns the question that comes
/// back.
ApprovalRequest questionAfterReopening(SessionFixture &fixture, const QList<Block> &calls)
{
    fixture.server.say(calls);
    fixture.submit();
    fixture.next<ApprovalRequested>();
    fixture.reopen();
    fixture.next<TurnEnded>();
    return fixture.next<ApprovalRequested>().request;
}

QStringList resultsAfterApproving(SessionFixture &fixture, const ApprovalRequest &question)
{
    fixture.server.say(u"Done."_s);
    const auto decided = fixture.ask(request::Decide{approvalOf(question)});
    return decided && fixture.next<TurnEnded>().turnResult.isSuccess()
        ? fixture.server.requests().last().results()
        : QStringList();
}

/// Tests that a question which was open when the session closed is asked again when the session reopens.
class PendingDecisionTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addTransports(); }

    void aCommandComesBackInItsFolderAndEarlierCallsDoNotRunAgain()
    {
        SessionFixture fixture;
        fixture.scratch.write(u"sub/keep"_s, "");
        fixture.open("{'permissions': {'allow': ['Bash(echo *)', 'Bash(cd *)', 'Edit(log)']}}");
        const ApprovalRequest question =
            questionAfterReopening(fixture,
                                   {{bashCall(u"echo once >> log; cd sub"_s)},
                                    {realBashCall(u"python3 -c 'open(\"x\", \"w\")'"_s)},
                                    {bashCall(u"echo after"_s)}});
        QCOMPARE(std::get<CommandRequest>(question.subject).folder, fixture.scratch.path(u"sub"_s));
        QCOMPARE(fixture.server.requests().size(), 1);

        const QStringList results = resultsAfterApproving(fixture, question);
        QCOMPARE(results.size(), 3);
        QCOMPARE(results.last(), u"after\n"_s);
        QCOMPARE(fixture.scratch.read(u"log"_s), "once\n");
        QVERIFY(fixture.scratch.exists(u"sub/x"_s));
    }

    void aWriteComesBackAndKeepsWhatTheUserSavedMeanwhile()
    {
        SessionFixture fixture;
        fixture.scratch.write(u"a"_s, "1\n2\n3\n4\n5\n");
        fixture.open();
        fixture.runTurn({{readCall(u"a"_s)}});
        fixture.server.say({{writeCall(u"a"_s, u"one\n2\n3\n4\n5\n"_s)}});
        fixture.submit();
        fixture.next<ApprovalRequested>();
        fixture.session->send(request::Close());
        fixture.waitUntilClosed();
        fixture.scratch.write(u"a"_s, "1\n2\n3\n4\nfive\n");
        fixture.reopen();
        fixture.next<TurnEnded>();

        QVERIFY(!resultsAfterApproving(fixture, fixture.next<ApprovalRequested>().request).isEmpty());
        QCOMPARE(fixture.scratch.read(u"a"_s), "one\n2\n3\n4\nfive\n");
    }

    void aTrialComesBackAnyNumberOfTimes()
    {
        SessionFixture fixture;
        fixture.open();
        questionAfterReopening(fixture, {{bashCall(u"python3 -c 'print(1, file=open(\"x\", \"a\"))'"_s)}});
        fixture.reopen();
        fixture.next<TurnEnded>();
        QCOMPARE(resultsAfterApproving(fixture, fixture.next<ApprovalRequested>().request).size(), 1);
        QCOMPARE(fixture.scratch.read(u"x"_s), "1\n");
    }

    void aQuestionThatWasStoppedOrAnsweredDoesNotComeBack()
    {
        for (const bool isStopped : {true, false}) {
            SessionFixture fixture;
            fixture.open();
            fixture.server.say({{realBashCall(u"tail -f /dev/null | python3"_s)}});
            fixture.submit();
            const ApprovalRequest question = fixture.next<ApprovalRequested>().request;
            if (isStopped)
                fixture.session->send(request::Stop());
            else
                fixture.session->send(request::Decide{approvalOf(question)});
            fixture.reopen();
            QCOMPARE(fixture.eventsOf<TurnStarted>().size(), 1);
        }
    }

    void aCommandThatNeedsAnExportedVariableDoesNotComeBack()
    {
        SessionFixture fixture;
        fixture.open("{'permissions': {'allow': ['Bash(export *)']}}");
        fixture.server.say({{bashCall(u"export TARGET=sub"_s)}, {realBashCall(u"python3 clean.py"_s)}});
        fixture.submit();
        fixture.next<ApprovalRequested>();
        fixture.reopen();
        QCOMPARE(fixture.eventsOf<TurnStarted>().size(), 1);
    }

    void reopeningNeverReachesTheModelByItself()
    {
        SessionFixture fixture;
        fixture.scratch.write(u"a"_s, "old\n");
        fixture.open();
        fixture.server.say({{editCall(u"a"_s, u"old"_s, u"new"_s)}});
        fixture.submit();
        fixture.next<ApprovalRequested>();
        fixture.session->send(request::Close());
        fixture.waitUntilClosed();
        fixture.scratch.write(u"a"_s, "other\n");
        fixture.reopen();
        fixture.next<TurnEnded>();

        QVERIFY(fixture.next<TurnEnded>().turnResult.isAbort());
        QCOMPARE(fixture.server.requests().size(), 1);
        fixture.runTurn();
        QCOMPARE(fixture.server.requests().last().results().size(), 1);
    }
};

SYSTOLE_TEST(PendingDecisionTest)

} // namespace

#include "PendingDecisionTest.moc"
