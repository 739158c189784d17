#include "core/protocol/ReviewRules.h"
#include "core/review/ModelReports.h"
#include "tests/core/review/ReviewFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

QStringList textsOf(const LineComment &comment)
{
    QStringList texts;
    std::ranges::transform(comment.remarks, std::back_inserter(texts), &Remark::text);
    return texts;
}

/// Tests what models add to a review, and the review of the working tree.
class ConversationTest : public QObject
{
    Q_OBJECT

    static void sendComment(ReviewFixture &fixture, const LineComment &comment, const QString &answer)
    {
        QVERIFY(fixture.ask(request::SaveProgress{
            fixture.question.id, 0, {.commentedFiles = {comment.file}, .comments = {comment}}}));
        fixture.server.say(answer);
        QVERIFY(fixture.ask(request::Decide{{.requestId = fixture.question.id, .comments = {comment}}}));
        fixture.next<TurnEnded>();
    }

private slots:
    void initTestCase_data() { addTransports(); }

    void aThreadKeepsItsAnswersThroughRoundsAndARestart()
    {
        ReviewFixture fixture;
        LineComment comment = newComment(
            0, fixture.draft(u"sed -i 's/4/four/; s/5/five/' a.txt"_s).changes.first(), Side::After, {3, 2});
        comment.text = u"Why words?"_s;
        sendComment(fixture, comment, u"I looked.\n\n**Comment 1:** They read better.\n\nAnything else?"_s);
        QVERIFY(fixture.server.requests().last().bytes.contains(
            "Comment 1, on a.txt:4-5, the lines from `four`: Why words?"));

        comment = fixture.draft(u"sed -i '1i 0' a.txt"_s).progress.comments.first();
        QCOMPARE(comment.lines(), (LineRange{4, 2}));
        comment.text = u"Do they?"_s;
        sendComment(fixture, comment, u"Comment 1: Stale.\n- Comment 2 (a.txt:5) — Yes."_s);
        fixture.reopen();
        QCOMPARE(textsOf(fixture.review().progress.comments.first()),
                 (QStringList{u"Why words?"_s, u"They read better."_s, u"Do they?"_s, u"Yes."_s}));
    }

    void anExplanationIsStoredBesideItsHunkAndNotInTheConversation()
    {
        ReviewFixture fixture;
        fixture.draft(u"sed -i 's/1/one/; s/9/nine/' a.txt"_s);
        fixture.server.say(u"It spells the digit."_s);
        QVERIFY(fixture.ask(request::ExplainHunk{fixture.question.id, 0, 1}));
        const SseServer::Request asked = fixture.server.requests().last();
        QCOMPARE(asked.source(), u"aside"_s);
        QVERIFY(asked.bytes.contains("+9\\tnine") && !asked.bytes.contains("\\tone"));
        QCOMPARE(fixture.next<CommentsChanged>().comments.first().line.index, 8);
        QCOMPARE(textsOf(fixture.draft(u"true"_s).progress.comments.first()),
                 QStringList{u"It spells the digit."_s});
        QVERIFY(!fixture.server.requests().last().bytes.contains("It spells"));
        QCOMPARE(fixture.ask(request::ExplainHunk{fixture.question.id, 7, -1}).error().kind,
                 ErrorKind::InvalidInput);
    }

    void aFreshSubagentThatCanOnlyReadLeavesFindings()
    {
        ReviewFixture fixture;
        fixture.draft(u"sed -i s/4/for/ a.txt"_s);
        fixture.server.sayInSubagent(
            {}, {{readCall(u"a.txt"_s)}, {readCall(fixture.scratch.write(u"../outside/x"_s, "far"))}});
        fixture.server.sayInSubagent(
            {},
            {{Text{u"- `a.txt:4-5`: Likely bug. A typo.\n\nb.txt:1: Gap. Elsewhere.\n\nI read it all."_s}}});
        const ModelReviewResult result = fixture.ask(request::ReviewWithModel{fixture.question.id}).value();
        QCOMPARE(result.findings, 1);
        QCOMPARE(result.remainder, u"b.txt:1: Gap. Elsewhere.\n\nI read it all."_s);

        const SseServer::Request last = fixture.server.subagentRequests().last();
        QCOMPARE(last.body[u"tools"].toArray().size(), 3);
        QVERIFY(last.results().first().contains(u"for") && !last.results().last().contains(u"far")
                && !last.bytes.contains("sed -i"));
        const LineComment finding = fixture.review().progress.comments.first();
        QVERIFY(finding.isOpenFinding());
        QCOMPARE(finding.lines(), (LineRange{3, 2}));
    }

    void anApplyStopsTheReviewer()
    {
        ReviewFixture fixture;
        fixture.draft(u"echo b > b"_s);
        fixture.server.sayInSubagent({}, {{Text{u"b:1: Late."_s}}}, 0);
        const auto reviewing = fixture.session->send(request::ReviewWithModel{fixture.question.id});
        waitUntil([&fixture] { return !fixture.server.subagentRequests().isEmpty(); });
        QVERIFY(fixture.ask(request::Decide{fixture.selection()}));
        QCOMPARE(waitFor(reviewing).error().kind, ErrorKind::Cancelled);
    }

    void theWorkingTreeIsComparedWithTheLastCommitOrABase()
    {
        ReviewFixture fixture(
            u"git config core.autocrlf true; rm a.txt; git checkout -q a.txt; git switch -qc topic; echo c > "
            u"c; git add c; "
            "git commit -qm c; git switch -q main; git commit -qm ahead --allow-empty; git switch -q topic; "
            "sed -i s/3/three/ a.txt; echo n > 'new file'; echo i > ignored; echo ignored > .git/info/exclude"_s,
            "{}");
        const auto summaryAgainst = [&fixture](const QString &base) {
            fixture.question = fixture.ask(request::ReviewWorkingTree{base}).value();
            QStringList files;
            for (const FileChange &change : std::get<ReviewRequest>(fixture.question.subject).changes)
                files.append(
                    u"%1 +%2"_s.arg(change.path().section(u'/', -1)).arg(countLines(change.hunks()).added));
            return files.join(u", ");
        };
        QCOMPARE(summaryAgainst({}), u"a.txt +1, new file +1"_s);
        QCOMPARE(summaryAgainst(fixture.ask(request::FindBaseBranch()).value()),
                 u"a.txt +1, c +1, new file +1"_s);
        QCOMPARE(fixture.ask(request::ReviewWorkingTree{u"--all"_s}).error().kind, ErrorKind::NotFound);
        QCOMPARE(fixture.ask(request::Decide{fixture.selection()}).error().kind, ErrorKind::InvalidInput);

        LineComment comment = newComment(0, std::get<ReviewRequest>(fixture.question.subject).changes.first(),
                                         Side::After, {2, 1});
        comment.text = u"Right?"_s;
        sendComment(fixture, comment, u"Comment 1: Yes."_s);
        QVERIFY(
            fixture.server.requests().last().bytes.contains("From my review of this branch against main"));
        summaryAgainst({});
        QCOMPARE(textsOf(std::get<ReviewRequest>(fixture.question.subject).progress.comments.first()).last(),
                 u"Yes."_s);
    }

    void noModelGetsAPrivateFileOfTheWorkingTree()
    {
        ReviewFixture fixture(u"echo TOKEN=secret-value > .env; echo secret-value > key; echo open > z"_s,
                              "{'permissions': {'deny': ['Read(key)']}}");
        const QString id = fixture.ask(request::ReviewWorkingTree())->id;
        for (const int file : {0, 1})
            QCOMPARE(fixture.ask(request::ExplainHunk{id, file, 0}).error().kind, ErrorKind::Unavailable);
        fixture.server.say(u"A new file."_s);
        QVERIFY(fixture.ask(request::ExplainHunk{id, 2, 0}));
        fixture.server.sayInSubagent({}, {{Text{u"Nothing."_s}}});
        QCOMPARE(fixture.ask(request::ReviewWithModel{id})->remainder, u"Nothing."_s);
        const QByteArray asked = fixture.server.subagentRequests().last().bytes;
        QVERIFY(asked.contains("+1\\topen") && !asked.contains("secret-value"));
    }

    void answersAreFoundInTheFormsThatModelsWrite()
    {
        QCOMPARE(
            answersIn(
                u"### Comment 4: Done.\nReally.\n\nComments 5 and 6: Both.\nAs Comment 7: says.\n\nComment 0: no"_s),
            (QMap<int, QString>{{4, u"Done.\nReally."_s},
                                {5, u"Both.\nAs Comment 7: says."_s},
                                {6, u"Both.\nAs Comment 7: says."_s}}));
    }
};

SYSTOLE_TEST(ConversationTest)

} // namespace

#include "ConversationTest.moc"
