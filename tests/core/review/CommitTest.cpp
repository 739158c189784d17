#include "tests/core/review/ReviewFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

struct CommitFixture : ReviewFixture {
    using ReviewFixture::ReviewFixture;

    Result<Committed> applyAndCommit(const HunkSelection &hunks = {}, const QString &branch = {})
    {
        const auto prepared = ask(request::PrepareCommit{selection(hunks)});
        if (!prepared)
            return fail(prepared);
        offer = *prepared;
        ask(request::Decide{selection(hunks)}).value();
        return commit(branch);
    }

    Result<Committed> commit(const QString &branch = {})
    {
        return ask(request::Commit{offer.id, u"Spell it out\n\n#12 asks for that."_s, branch, offer.branch});
    }
    QString words(const QString &script) const { return scratch.shell(script).simplified(); }
    void addGitHook(const QString &name, const QByteArray &script) const
    {
        scratch.write(u".git/hooks/"_s + name, "#!/bin/sh\n" + script + '\n');
        scratch.shell(u"chmod +x .git/hooks/*"_s);
    }

    CommitOffer offer;
};

/// Tests that a commit gets the applied hunks, and that the user's other work stays where it was.
class CommitTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addTransports(); }

    void otherWorkInTheSameFileStaysStagedOrUnstaged()
    {
        CommitFixture fixture(
            u"sed -i s/2/staged/ a.txt; echo s > s.txt; git add .; sed -i s/4/unstaged/ a.txt; echo u > u.txt"_s);
        fixture.draft(u"sed -i 's/3/three/; s/6/six/; s/9/nine/' a.txt"_s);
        const Committed made = fixture.applyAndCommit({{true, false, true}}).value();
        QCOMPARE(made.warning, QString());
        VERIFY_CONTAINS(made.commit, u" Spell it out"_s);
        QCOMPARE(fixture.words(u"git log -1 --format=%B --name-only"_s),
                 u"Spell it out #12 asks for that. a.txt"_s);
        QCOMPARE(fixture.words(u"git show HEAD:a.txt"_s), u"1 2 three 4 5 6 7 8 nine"_s);
        QCOMPARE(fixture.words(u"git show :a.txt"_s), u"1 staged three 4 5 6 7 8 nine"_s);
        QCOMPARE(fixture.words(u"cat a.txt"_s), u"1 staged three unstaged 5 6 7 8 nine"_s);
        QCOMPARE(fixture.scratch.shell(u"git status --short"_s), u"MM a.txt\nA  s.txt\n?? u.txt\n"_s);
        QCOMPARE(fixture.commit().error().kind, ErrorKind::NotFound);
    }

    void theCommitIsWhatGitWouldMakeOfTheFiles_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QString>("command");
        QTest::newRow("kinds")
            << u"mkdir d; echo x > d/x; echo f > f; echo m > m"_s
            << u"rm -r d f; echo d > d; mkdir f; echo y > f/y; chmod +x m; ln -s a.txt l; mv a.txt b.txt"_s;
        QTest::newRow("names")
            << QString()
            << u"for n in 'a b' 中文 :magic -dash '*' $'new\\nline'; do echo 1 > \"./$n\"; done"_s;
        QTest::newRow("CRLF") << u"git config core.autocrlf true; rm a.txt; git checkout -q a.txt"_s
                              << u"sed -i s/3/three/ a.txt"_s;
        QTest::newRow("filter")
            << u"git config filter.up.clean 'tr a-z A-Z'; echo '*.txt filter=up' > .gitattributes"_s
            << u"sed -i s/3/three/ a.txt"_s;
        QTest::newRow("binary") << u"printf 'a\\0b' > bin"_s << u"printf 'a\\0c' > bin"_s;
    }
    void theCommitIsWhatGitWouldMakeOfTheFiles()
    {
        QFETCH(const QString, setUp);
        QFETCH(const QString, command);
        CommitFixture fixture(setUp + u"\ngit add -A; git commit -qm more --allow-empty"_s);
        fixture.draft(command);
        QCOMPARE(fixture.applyAndCommit().value().warning, QString());
        QCOMPARE(
            fixture.words(
                u"git diff-index HEAD; git add -A --renormalize; git add -A; git status --short; git rev-list --count HEAD"_s),
            u"3"_s);
    }

    void theFirstCommitOfARepositoryWorks()
    {
        CommitFixture fixture(u"git update-ref -d HEAD"_s);
        fixture.draft(u"echo b > b.txt"_s);
        QVERIFY(fixture.applyAndCommit());
        QCOMPARE(fixture.words(u"git ls-tree --name-only HEAD; git status --short"_s), u"b.txt A a.txt"_s);
    }

    void whatCannotBeCommittedAloneIsRefusedBeforeTheApply_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QString>("cause");
        QTest::newRow("same line") << u"sed -i s/3/3a/ a.txt"_s << u"not committed: a.txt"_s;
        QTest::newRow("untracked") << u"git rm -q --cached a.txt; git commit -qm gone"_s
                                   << u"not committed: a.txt"_s;
        QTest::newRow("merge") << u"git rev-parse HEAD > .git/MERGE_HEAD"_s << u"merge"_s;
    }
    void whatCannotBeCommittedAloneIsRefusedBeforeTheApply()
    {
        QFETCH(const QString, setUp);
        QFETCH(const QString, cause);
        CommitFixture fixture(setUp);
        fixture.draft(u"sed -i s/3/three/ a.txt"_s);
        VERIFY_CONTAINS(fixture.applyAndCommit().error().message, cause);
    }

    void ignoredFilesAndOtherRepositoriesAreLeftOut()
    {
        CommitFixture fixture(u"echo '*.log' > .git/info/exclude; git init -q inner"_s, "{}");
        fixture.server.say({{writeCall(u"x.log"_s, u"x"_s)},
                            {writeCall(u"inner/y"_s, u"y"_s)},
                            {writeCall(u"z"_s, u"z"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.submit();
        fixture.question = fixture.next<ApprovalRequested>().request;
        fixture.offer = fixture.ask(request::PrepareCommit{fixture.selection()}).value();
        QCOMPARE(fixture.offer.leftOut, (QStringList{u"inner/y"_s, u"x.log"_s}));
        VERIFY_CONTAINS(fixture.commit().error().message, u"z does not have the accepted hunks"_s);
        QVERIFY(fixture.ask(request::Decide{fixture.selection()}));
        fixture.next<TurnEnded>();
        QVERIFY(fixture.commit());
        QCOMPARE(fixture.words(u"git ls-tree -r --name-only HEAD"_s), u"a.txt z"_s);
    }

    void aFailedHookIsShownAndItsRepairGoesIntoTheNextTry()
    {
        CommitFixture fixture(u"sed -i s/9/mine/ a.txt"_s);
        fixture.addGitHook(
            u"pre-commit"_s,
            "git show :a.txt | grep -q THREE && exit; sed -i s/three/THREE/ a.txt; echo reformatted; exit 1");
        fixture.draft(u"sed -i s/3/three/ a.txt"_s);
        QCOMPARE(fixture.applyAndCommit({}, u"topic"_s).error().message, u"reformatted"_s);
        QCOMPARE(fixture.scratch.shell(u"git status --short; git rev-list --count HEAD"_s),
                 u" M a.txt\n1\n"_s);
        QCOMPARE(fixture.commit(u"topic"_s).value().branch, u"topic"_s);
        QCOMPARE(fixture.words(u"git show topic:a.txt; git rev-list --count main; tail -1 a.txt"_s),
                 u"1 2 THREE 4 5 6 7 8 9 1 mine"_s);
    }

    void aRepairOfTheUsersOwnLinesStaysOutOfTheNextTry()
    {
        CommitFixture fixture(u"sed -i s/9/mine/ a.txt"_s);
        fixture.addGitHook(u"pre-commit"_s, "grep -q THREE a.txt && exit; sed -i 's/.*/\\U&/' a.txt; exit 1");
        fixture.draft(u"sed -i s/3/three/ a.txt"_s);
        QVERIFY(!fixture.applyAndCommit());
        QCOMPARE(fixture.commit().value().warning, QString());
        QCOMPARE(fixture.words(u"git show HEAD:a.txt; tail -1 a.txt"_s), u"1 2 THREE 4 5 6 7 8 9 MINE"_s);
    }

    void aHookThatAddsWholeFilesDoesNotCommitTheUsersWork()
    {
        CommitFixture fixture(
            u"sed -i s/1/staged/ a.txt; git add .; sed -i 's/4/unstaged/; /8/d' a.txt; echo u > u.txt"_s);
        fixture.addGitHook(u"pre-commit"_s, "sed -i s/three/THREE/ a.txt; echo made > generated; git add -A");
        fixture.draft(u"sed -i s/3/three/ a.txt"_s);
        VERIFY_CONTAINS(fixture.applyAndCommit().value().warning, u"taken it out again: a.txt, u.txt."_s);
        QCOMPARE(fixture.words(u"git log -1 --format=%B --name-only; git rev-list --count HEAD"_s),
                 u"Spell it out #12 asks for that. a.txt generated 2"_s);
        QCOMPARE(fixture.words(u"git show HEAD:a.txt"_s), u"1 2 THREE 4 5 6 7 8 9"_s);
        QCOMPARE(fixture.words(u"git show :a.txt"_s), u"staged 2 THREE 4 5 6 7 8 9"_s);
        QCOMPARE(fixture.words(u"cat a.txt; git status --short"_s),
                 u"staged 2 THREE unstaged 5 6 7 9 MM a.txt ?? u.txt"_s);
    }

    void anUnfinishedCommitOutlastsAnotherAndAChangeOfBranch()
    {
        CommitFixture fixture;
        fixture.addGitHook(u"pre-commit"_s, "test -e b.txt");
        fixture.draft(u"sed -i s/3/three/ a.txt"_s);
        QVERIFY(!fixture.applyAndCommit());
        const CommitOffer first = fixture.offer;
        fixture.draft(u"echo b > b.txt"_s);
        QVERIFY(fixture.applyAndCommit());

        fixture.offer = first;
        fixture.scratch.shell(u"git switch -qc other"_s);
        VERIFY_CONTAINS(fixture.commit().error().message, u"The next try commits on other"_s);
        fixture.offer.branch = u"other"_s;
        QVERIFY(fixture.commit());
        QCOMPARE(fixture.words(u"git log -2 --format= --name-only; git status --short"_s), u"a.txt b.txt"_s);
    }

    void aStopInterruptsAHookSoThatItCanCleanUp()
    {
        CommitFixture fixture;
        fixture.addGitHook(u"pre-commit"_s,
                           "trap 'kill $!; seq 99999 && touch ../outside/cleaned; exit 1' INT; tail -f "
                           "/dev/null & touch ../outside/wait; wait");
        fixture.draft(u"sed -i s/3/three/ a.txt"_s);
        const QString offer = fixture.ask(request::PrepareCommit{fixture.selection()})->id;
        QVERIFY(fixture.ask(request::Decide{fixture.selection()}));
        const auto commit = fixture.session->send(request::Commit{offer, u"Message"_s, {}, u"main"_s});
        waitUntil([&fixture] { return fixture.scratch.exists(u"../outside/wait"_s); });
        fixture.session->send(request::StopReviewWork{request::StopReviewWork::Work::Git});
        QCOMPARE(waitFor(commit).error().kind, ErrorKind::Cancelled);
        QVERIFY(fixture.scratch.exists(u"../outside/cleaned"_s));
        QCOMPARE(fixture.scratch.shell(u"git status --short"_s), u" M a.txt\n"_s);
    }

    void aBranchNameStaysAName()
    {
        CommitFixture fixture;
        fixture.draft(u"sed -i s/3/three/ a.txt"_s);
        VERIFY_CONTAINS(fixture.applyAndCommit({}, u"--orphan x"_s).error().message,
                        u"not a valid branch name"_s);
        QCOMPARE(fixture.commit().value().branch, u"main"_s);
    }

    void theModelGetsTheRepositorysStyleAndOnlyTheAcceptedHunks()
    {
        CommitFixture fixture;
        fixture.draft(u"sed -i 's/1/one/; s/9/nine/' a.txt"_s);
        const QString offer = fixture.ask(request::PrepareCommit{fixture.selection({{true, false}})})->id;
        fixture.server.say(u"```\ndocs: Spell out one\n```"_s);
        QCOMPARE(fixture.ask(request::ProposeCommitMessage{offer}).value(), u"docs: Spell out one"_s);
        const QByteArray asked = fixture.server.requests().last().bytes;
        QVERIFY(asked.contains("docs: Count to nine") && asked.contains("+1\\tone")
                && !asked.contains("\\tnine"));
    }

    void aNewBranchIsPushedUnderItsOwnName()
    {
        CommitFixture fixture(
            u"git init -q --bare ../outside/hub; git remote add hub ../outside/hub; git push -qu hub main"_s);
        fixture.draft(u"sed -i s/3/three/ a.txt"_s);
        QCOMPARE(fixture.applyAndCommit({}, u"topic"_s).value().remote, u"hub"_s);
        QVERIFY(fixture.ask(request::Push()));
        QCOMPARE(
            fixture.words(
                u"git rev-parse --abbrev-ref @{u}; cd ../outside/hub; git rev-list --count topic; git rev-list --count main"_s),
            u"hub/topic 2 1"_s);
    }
};

SYSTOLE_TEST(CommitTest)

} // namespace

#include "CommitTest.moc"
