#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

#include <QSignalSpy>

using namespace systole;
using namespace systole::testing;

namespace {

/// A read-only tool whose calls finish when the test resolves their promises.
class GateTool final : public Tool
{
public:
    explicit GateTool(QList<Promise<ToolOutput>> &started)
        : m_started(started)
    {
    }

    ToolDefinition definition() const override { return {u"Gate"_s, {}, "{}"}; }
    ToolKind kind() const override { return ToolKind::Other; }
    Result<Invocation> prepare(const QJsonObject &) const override
    {
        return Invocation{.work = ReadOnlyWork{
                              [this](const ReadOnlyContext &) { return m_started.emplace_back().future(); }}};
    }

private:
    QList<Promise<ToolOutput>> &m_started;
};

ChangeSet changesOf(const ApprovalRequest &request)
{
    return std::get<ReviewRequest>(request.subject).changes;
}

class StreamingToolExecutorTest : public QObject
{
    Q_OBJECT

private slots:
    void tenRunAtOnceAndResultsKeepTheirOrder()
    {
        QList<Promise<ToolOutput>> started;
        ToolFixture fixture;
        fixture.registry.add(std::make_unique<GateTool>(started));
        QList<ToolCall> calls;
        for (int count = 0; count < 12; ++count)
            calls.append(call(u"Gate"_s, {}));
        fixture.begin(calls);

        waitUntil([&started] { return started.size() >= 10; });
        QCoreApplication::processEvents();
        QCOMPARE(started.size(), 10);
        for (const int index : {9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 11, 10}) {
            waitUntil([&] { return started.size() > index; });
            started[index].resolve({.text = QString::number(index)});
        }
        const auto results = fixture.finish();
        for (int index = 0; index < calls.size(); ++index)
            QCOMPARE(results[index], (ToolResult{calls[index].id, QString::number(index)}));
    }

    void onlyReadsStartDuringTheStreamAndNoneOvertakes()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"a"_s, "before");
        fixture.stream({readCall(u"a"_s), editCall(u"a"_s, u"before"_s, u"after"_s), readCall(u"a"_s)});
        waitUntil([&fixture] { return !fixture.eventsOf<ToolFinished>().isEmpty(); });
        QCoreApplication::processEvents();
        QCOMPARE(fixture.eventsOf<ToolStarted>().size(), 1);

        fixture.executor().completeResponse();
        const auto results = fixture.finish();
        QCOMPARE(results[0].text, u"1\tbefore\n"_s);
        QCOMPARE(results[2].text, u"1\tafter\n"_s);
    }

    void aReadInADiscardedResponseWasNeverSeen()
    {
        ToolFixture fixture;
        fixture.stream({readCall(fixture.scratch.write(u"a"_s, "x"))});
        waitUntil([&fixture] { return !fixture.eventsOf<ToolFinished>().isEmpty(); });
        fixture.executor().discard();
        QVERIFY(fixture.run(writeCall(u"a"_s, u"y"_s)).isError);
    }

    void neighbouringEditsAreOneReviewWithAResultEach()
    {
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash']}");
        fixture.scratch.write(u"a"_s, "1\n2\n3\n4\n5\n6\n7\n8\n9\n");
        fixture.begin({editCall(u"a"_s, u"9"_s, u"nine"_s), editCall(u"a"_s, u"absent"_s, u"x"_s),
                       editCall(u"a"_s, u"1\n"_s, u"0\none\n"_s),
                       editCall(u"a"_s, u"4\n5\n6"_s, u"four\n5\nsix"_s), writeCall(u"b"_s, u"new\n"_s),
                       bashCall(u"touch ran"_s)});

        const ApprovalRequest request = fixture.nextQuestion();
        QCOMPARE(changesOf(request).size(), 2);
        QCOMPARE(changesOf(request)[0].hunks().size(), 4);
        QCOMPARE(fixture.scratch.read(u"a"_s), "1\n2\n3\n4\n5\n6\n7\n8\n9\n");
        fixture.decide({request.id, true, {{false, true, false, true}, {false}}, u"Not the six."_s});

        const auto results = fixture.finish();
        QCOMPARE(fixture.scratch.read(u"a"_s), "1\n2\n3\nfour\n5\n6\n7\n8\nnine\n");
        QCOMPARE(results[0].text, u"Applied to a.\nThe lines now stand as:\n7\t7\n8\t8\n9\tnine\n"_s);
        VERIFY_CONTAINS(results[1].text, u"not found"_s);
        QCOMPARE(
            results[2].text,
            u"The user rejected this change to a, so it was not written.\nThe lines now stand as:\n1\t1\n2\t2\n3\t3\n"_s);
        VERIFY_CONTAINS(results[3].text,
                        u"accepted 1 of 2 hunks, and rejected:\n- at line 6, your text that begins: six\n"_s);
        VERIFY_CONTAINS(results[4].text, u"not created.\nThe user's note: Not the six."_s);
        VERIFY_CONTAINS(results[5].text, u"an edit before it"_s);
        QVERIFY(!fixture.scratch.exists(u"b"_s) && !fixture.scratch.exists(u"ran"_s));
    }

    void editsBuildOnEachOther()
    {
        ToolFixture fixture;
        const QSignalSpy writes(&fixture.writer, &ProjectWriter::written);
        const auto results = fixture.run({writeCall(u"d/a"_s, u"x\n"_s), editCall(u"d/a"_s, u"x"_s, u"y"_s),
                                          writeCall(u"d/a"_s, u"y\nz\n"_s), writeCall(u"empty"_s, {}),
                                          bashCall(u"cat d/a empty"_s)});
        QCOMPARE(results.last(), (ToolResult{results.last().callId, u"y\nz\n"_s}));
        QCOMPARE(writes.size(), 1);
    }

    void aFileSavedDuringTheReviewIsNeverOverwritten()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        fixture.begin({editCall(fixture.scratch.write(u"a"_s, "x\n"), u"x"_s, u"y"_s)});
        const ApprovalRequest request = fixture.nextQuestion();
        fixture.scratch.write(u"a"_s, "mine\n");
        fixture.decide({request.id, true, {{true}}});
        VERIFY_CONTAINS(fixture.finish().first().text, u"Nothing was written."_s);
        QCOMPARE(fixture.scratch.read(u"a"_s), "mine\n");
        VERIFY_CONTAINS(fixture.eventsOf<Warning>().value(0).text, u"were not written"_s);
    }

    void aWriteFromMemoryCannotUndoTheUsersRewrite()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        fixture.begin({writeCall(u"a"_s, u"theirs\n"_s)});
        const ApprovalRequest request = fixture.nextQuestion();
        fixture.decide(
            {.requestId = request.id, .approved = true, .hunks = {{true}}, .rewrites = {{0, 0, {"mine\n"}}}});
        VERIFY_CONTAINS(fixture.finish().first().text, u"1\tmine"_s);

        fixture.setRules("{'allow': ['Edit']}");
        QVERIFY(fixture.run(writeCall(u"a"_s, u"theirs\nmore\n"_s)).isError);
        QCOMPARE(fixture.scratch.read(u"a"_s), "mine\n");
    }

    void questionsComeOneAtATime()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        const QString outside = fixture.scratch.write(u"../outside/a"_s, "secret");
        fixture.begin({readCall(outside), readCall(outside), realBashCall(u"touch a"_s),
                       realBashCall(u"touch b"_s), realBashCall(u"touch c"_s)});
        for (const bool approved : {false, true, true, false}) {
            const ApprovalRequest request = fixture.nextQuestion();
            QCOMPARE(fixture.eventsOf<ApprovalRequested>().size(),
                     fixture.eventsOf<ApprovalClosed>().size() + 1);
            QVERIFY(!fixture.approvals.decide({u"some other id"_s, !approved}));
            fixture.decide({request.id, approved, {}, u"Use the other one."_s});
        }
        const auto results = fixture.finish();
        QCOMPARE(
            results[0].text,
            u"The user denied this call. Do not try to get the same effect another way.\nThe user's note: Use the other one."_s);
        QCOMPARE(results[1].text, u"1\tsecret\n\nThe user's note: Use the other one."_s);
        QCOMPARE(QDir(fixture.scratch.root()).entryList(QDir::Files), {u"a"_s});
    }

    void anEditTellsNothingOfAFileThatMayNotBeRead()
    {
        ToolFixture fixture;
        const ToolResult result =
            fixture.run(editCall(fixture.scratch.write(u"../outside/a"_s, "key = secret"), u"key=s"_s, {}));
        QVERIFY(result.isError);
        VERIFY_LACKS(result.text, u"secret"_s);
    }

    void stopClosesTheReviewAndWritesNothing()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        fixture.begin({writeCall(u"a"_s, u"x"_s)});
        const ApprovalRequest request = fixture.nextQuestion();
        fixture.executor().stop();
        QVERIFY(!fixture.approvals.decide({request.id, true, {{true}}}));
        VERIFY_CONTAINS(fixture.finish().first().text, u"stopped"_s);
        QCOMPARE(fixture.eventsOf<ApprovalClosed>().size(), 1);
        QVERIFY(!fixture.scratch.exists(u"a"_s));
    }

    void aLinkMadeByAnEarlierCommandIsJudged()
    {
        ToolFixture fixture;
        fixture.policy.canAsk = false;
        const auto results =
            fixture.run({bashCall(u"ln -s ../outside door"_s), writeCall(u"door/a"_s, u"x"_s)});
        QVERIFY(results[1].isError && !fixture.scratch.exists(u"../outside/a"_s));
        QCOMPARE(fixture.eventsOf<PermissionDenied>().size(), 1);
    }
};

SYSTOLE_TEST(StreamingToolExecutorTest)

} // namespace

#include "StreamingToolExecutorTest.moc"
