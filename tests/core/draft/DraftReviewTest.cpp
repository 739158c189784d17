#include "core/changes/Patch.h"
#include "tests/core/draft/DraftFixture.h"
#include "tests/support/RandomFiles.h"
#include "tests/support/Waiting.h"

using namespace systole;
using namespace systole::testing;

namespace {

const QByteArray sevenLines = "1\n2\n3\n4\n5\n6\n7\n";

/// Runs `first` and `second` as one command in the draft, and runs `user` in the real project between them.
void interleave(DraftFixture &fixture, const QString &first, const QString &user,
                const QString &second = u":"_s)
{
    const QString tmp = fixture.sandbox.privateTmp();
    fixture.begin({bashCall(first + u"; mkfifo /tmp/gate; read -r < /tmp/gate; rm /tmp/gate; "_s + second)});
    waitUntil([&tmp] { return QFileInfo::exists(tmp + u"/gate"_s); });
    fixture.scratch.shell(user + u"; echo > '%1/gate'"_s.arg(tmp));
    QVERIFY(!fixture.finish().first().isError);
}

class DraftReviewTest : public QObject
{
    Q_OBJECT

private slots:
    void aDraftEndsAsTheSameCommandsWouldInPlace_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 12; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void aDraftEndsAsTheSameCommandsWouldInPlace()
    {
        QFETCH(const int, seed);
        QRandomGenerator random(seed);
        DraftFixture fixture;
        const Scratch twin;
        const Scratch patched;
        for (const Scratch *each : {&std::as_const(fixture.scratch), &twin, &patched})
            each->shell(u"mkdir -p d/e; seq 9 > a; seq 3 > d/a; echo x > 'd/e/x y'; ln -s a 文"_s);

        // There are two rounds, because a draft keeps its deletions and replacements after it is applied.
        for (int round = 0; round < 2; ++round) {
            const QString before = listingOf(fixture.scratch);
            for (int call = 0; call < 3; ++call) {
                QString line;
                for (int step = 0; step < 4; ++step)
                    line += randomFileCommand(random) + u"; "_s;
                fixture.command(line + u"true"_s);
                twin.shell(line + u"true"_s);
            }
            QCOMPARE(listingOf(fixture.scratch), before);

            patched.write(u"../outside/patch"_s,
                          formatPatch(fixture.review().request.changes, fixture.scratch.root()).value());
            patched.shell(u"git apply --allow-empty ../outside/patch"_s);
            const QString asGitKnowsThem =
                u"find . -type l -printf '%p %l\\n' -o -type f -perm -100 -print | sort; "
                "find . -type f -exec md5sum {} + | sort"_s;
            QCOMPARE(patched.shell(asGitKnowsThem), twin.shell(asGitKnowsThem));

            const auto applied = fixture.applyAll();
            QVERIFY2(applied, qPrintable(applied ? QString() : applied.error().message));
            QCOMPARE(listingOf(fixture.scratch), listingOf(twin));
            QCOMPARE(fixture.pending(), QStringList());
        }
    }

    void whatIsRejectedLeavesTheDraft_data() { aDraftEndsAsTheSameCommandsWouldInPlace_data(); }

    void whatIsRejectedLeavesTheDraft()
    {
        QFETCH(const int, seed);
        QRandomGenerator random(seed);
        DraftFixture fixture;
        fixture.scratch.shell(u"mkdir -p d/e; seq 9 > a; seq 3 > d/a; echo x > 'd/e/x y'; ln -s a 文"_s);
        const QString listing = u"find . -printf '%p %y %m %l\\n' -type f -exec md5sum {} + | sort"_s;
        for (int step = 0; step < 4; ++step)
            fixture.command(randomFileCommand(random) + u"; "_s + randomFileCommand(random) + u"; true"_s);
        const DraftReview review = fixture.review();
        QVERIFY(fixture.apply(review, selectEveryHunk(review.request.changes, false)));
        QCOMPARE(fixture.command(listing), fixture.scratch.shell(listing));

        // From here on the draft must follow the project, even for files of which it has its own copy.
        for (int step = 0; step < 3; ++step) {
            fixture.scratch.shell(randomFileCommand(random) + u"; "_s + randomFileCommand(random)
                                  + u"; true"_s);
            QCOMPARE(fixture.pending(), QStringList());
            QCOMPARE(fixture.command(listing), fixture.scratch.shell(listing));
        }
    }

    void theUsersLaterEditsAreNoReversions()
    {
        DraftFixture fixture;
        for (const QString &name : {u"touched"_s, u"edited"_s, u"gone/old"_s})
            fixture.scratch.write(name, sevenLines);
        interleave(fixture, u"touch touched; sed -i s/1/one/ edited; rm -r gone"_s,
                   u"sed -i s/7/mine/ touched edited; echo mine > gone/new"_s);
        fixture.scratch.shell(u"echo later > gone/later"_s);

        QCOMPARE(fixture.pending(), (QStringList{u"edited"_s, u"gone/old"_s}));
        QCOMPARE(fixture.command(u"tail -qn1 touched edited"_s), u"mine\nmine\n"_s);
        QVERIFY(fixture.applyAll());
        QCOMPARE(fixture.scratch.read(u"edited"_s), "one\n2\n3\n4\n5\n6\nmine\n");
        QCOMPARE(fixture.scratch.shell(u"tail -n1 touched; ls gone"_s), u"mine\nlater\nnew\n"_s);
        QCOMPARE(fixture.command(u"ls gone"_s), u"later\nnew\n"_s);
    }

    void aSaveThatACommandThenChangesIsAppliedOnce()
    {
        DraftFixture fixture;
        fixture.scratch.write(u"a"_s, sevenLines);
        interleave(fixture, u":"_s, u"sed -i s/7/mine/ a"_s, u"sed -i s/1/one/ a"_s);
        QCOMPARE(countHunks(fixture.review().request.changes), 1);
        QVERIFY(fixture.applyAll());
        QCOMPARE(fixture.scratch.read(u"a"_s), "one\n2\n3\n4\n5\n6\nmine\n");
    }

    void collisionsAreShownAndWriteNothingUnlessAccepted()
    {
        DraftFixture fixture;
        for (const QString &name : {u"both"_s, u"deleted"_s, u"revived"_s})
            fixture.scratch.write(name, sevenLines);
        fixture.command(
            u"sed -i 's/1/one/; s/4/four/; s/7/seven/' both revived; rm deleted; echo a > made"_s);
        fixture.scratch.shell(u"sed -i 's/1/mine/; s/7/seven/' both deleted; rm revived; echo b > made"_s);

        const DraftReview review = fixture.review();
        QCOMPARE(review.request.draft->conflicts.size(), 4);
        QCOMPARE(review.request.collisions, (HunkSelection{{true, false}, {true}, {true}, {true}}));
        QVERIFY(fixture.apply(review, {{false, true}, {false}, {true}, {false}}));
        QCOMPARE(fixture.scratch.shell(u"ls; cat both made"_s),
                 u"both\ndeleted\nmade\nmine\n2\n3\nfour\n5\n6\nseven\na\n"_s);
        QCOMPARE(fixture.pending(), QStringList());
    }

    void aSaveDuringTheReviewIsMergedOrStopsAll()
    {
        DraftFixture fixture;
        fixture.scratch.write(u"a"_s, sevenLines);
        fixture.command(u"sed -i s/1/one/ a; echo new > b"_s);
        const DraftReview review = fixture.review();
        fixture.scratch.shell(u"sed -i s/1/mine/ a"_s);
        QCOMPARE(fixture.apply(review, {{true}, {true}}).error().kind, ErrorKind::Conflict);
        QVERIFY(!fixture.scratch.exists(u"b"_s));

        fixture.scratch.write(u"a"_s, sevenLines + "8\n");
        QVERIFY(fixture.apply(review, {{true}, {true}}));
        QCOMPARE(fixture.scratch.read(u"a"_s), "one\n2\n3\n4\n5\n6\n7\n8\n");
    }

    void whatTheModelDoesDuringAReviewStaysInTheDraft()
    {
        DraftFixture fixture;
        fixture.scratch.write(u"a"_s, sevenLines);
        fixture.command(u"sed -i 's/1/one/; s/4/four/' a"_s);
        const DraftReview review = fixture.review();
        fixture.command(u"sed -i s/7/seven/ a"_s);
        QVERIFY(fixture.apply(review, {{true, false}}));
        QCOMPARE(fixture.scratch.read(u"a"_s), "one\n2\n3\n4\n5\n6\n7\n");
        QCOMPARE(fixture.command(u"cat a"_s), u"one\n2\n3\n4\n5\n6\nseven\n"_s);
        QCOMPARE(countHunks(fixture.review().request.changes), 1);
    }

    void aRejectedFileIsNewerThanWhatWasBuiltFromIt()
    {
        DraftFixture fixture;
        fixture.scratch.shell(u"echo good > in; echo out > .gitignore; touch -d '2 hours ago' in"_s);
        fixture.command(u"echo bad > in; cp in out; touch -d '1 hour ago' in out"_s);
        QVERIFY(fixture.apply(fixture.review(), {{false}}));
        QCOMPARE(fixture.command(u"test in -nt out && cat in"_s), u"good\n"_s);
    }

    void ignoredFilesAreThereButStayOutOfTheReview()
    {
        DraftFixture fixture;
        fixture.scratch.shell(
            u"printf 'build/\\n*.o\\n.env\\nlib/\\n' > .gitignore; mkdir build node_modules; "
            "echo dep > node_modules/dep; echo old > build/kept; echo K=1 > .env; git init -q; "
            "echo '*.tmp' > .git/info/exclude; git add -f build/kept"_s);
        QCOMPARE(fixture.command(
                     u"cat node_modules/dep; echo new | tee build/kept build/a a.tmp > node_modules/b; "
                     "mkdir -p obj/x dist lib; touch obj/x/a.o dist/{a,b} lib/a; "
                     "sed -i s,lib/,dist/, .gitignore"_s),
                 u"dep\n"_s);
        fixture.policy = fixture.policy.allowing({u"Read(.env)"_s});
        QVERIFY(!fixture.run(editCall(u".env"_s, u"K=1"_s, u"K=2"_s)).isError);

        QCOMPARE(fixture.pending(), (QStringList{u".env"_s, u".gitignore"_s, u"build/kept"_s, u"lib/a"_s}));
        QCOMPARE(fixture.review().request.draft->ignoredFiles, 6);
        QVERIFY(fixture.applyAll());
        QCOMPARE(fixture.scratch.shell(u"ls . build"_s), u".:\nbuild\nlib\nnode_modules\n\nbuild:\nkept\n"_s);
        QCOMPARE(fixture.command(u"cat build/a"_s), u"new\n"_s);
    }

    void nestedRulesAndRepositoriesApplyAsInGit()
    {
        DraftFixture fixture;
        fixture.scratch.shell(u"git init -q; printf '*.json\\nlib/\\n*.gen\\n' > .gitignore; mkdir fix; "
                              "printf '!data.json\\r\\n!lib/\\r\\n' > fix/.gitignore; git init -q sub"_s);
        fixture.command(
            u"mkdir fix/lib venv env; touch fix/{data.json,other.json,lib/a} sub/a.gen a.gen venv/a; "
            "echo 'home = /usr' > env/pyvenv.cfg"_s);
        QCOMPARE(fixture.pending(),
                 (QStringList{u"fix/data.json"_s, u"fix/lib/a"_s, u"sub/a.gen"_s, u"venv/a"_s}));
    }

    void aFileMovedToAnIgnoredPlaceIsNotLost()
    {
        DraftFixture fixture;
        fixture.scratch.shell(u"echo archive > .gitignore; echo mine > notes; echo a > edited"_s);
        fixture.command(
            u"mkdir archive; mv notes archive/old; mv edited archive; echo b >> archive/edited; echo built > archive/other"_s);
        QVERIFY(fixture.applyAll());
        QCOMPARE(fixture.scratch.shell(u"ls . archive"_s), u".:\narchive\n\narchive:\nedited\nold\n"_s);
    }

    void aDoubtAboutTheBaseIsAConflict_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("after");
        const QString job =
            u"%1 touch /tmp/held; tail -f /dev/null) & while [ ! -e /tmp/held ]; do :; done"_s;
        const QString save = u"sed -i s/7/mine/ d/a"_s;
        QTest::newRow("a job holds the file")
            << job.arg(u"(exec 3< d/a;"_s) << save << u"sed -i s/1/one/ d/a"_s;
        QTest::newRow("a job holds the folder")
            << job.arg(u"(cd d;"_s) << QString(save + u"; cp -r d e; rm -r d; mv e d"_s)
            << u"echo more >> d/a"_s;
        QTest::newRow("it was ignored") << u"echo a > .gitignore; touch d/a"_s << save << u"rm .gitignore"_s;
        QTest::newRow("its folder was ignored")
            << u"echo d > .gitignore; touch d/a"_s << save << u"rm .gitignore"_s;
    }

    void aDoubtAboutTheBaseIsAConflict()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, user);
        QFETCH(const QString, after);
        DraftFixture fixture;
        const QString path = fixture.scratch.write(u"d/a"_s, sevenLines);
        fixture.command(before);
        fixture.review();
        fixture.scratch.shell(user);
        fixture.command(after);
        QCOMPARE(fixture.review().request.draft->unknownBase, {path});
    }

    void aFileThatBothOnlyTouchedIsNoChange()
    {
        DraftFixture fixture;
        fixture.scratch.write(u"a"_s, sevenLines);
        interleave(fixture, u"touch a"_s, u"touch a"_s);
        fixture.review();
        QVERIFY(!fixture.workspace.draft()->holdsChanges());
    }

    void aStashAroundACallIsAConflict()
    {
        DraftFixture fixture;
        const QString path = fixture.scratch.write(u"a"_s, "my work\n");
        const QString tmp = fixture.sandbox.privateTmp();
        fixture.begin({bashCall(
            u"mkfifo /tmp/{in,out,ready}; read -r < /tmp/in; touch a; echo > /tmp/out; read -r < /tmp/ready"_s)});
        waitUntil([&tmp] { return QFileInfo::exists(tmp + u"/ready"_s); });
        fixture.scratch.shell(
            u"echo committed > a; echo > '%1/in'; read -r < '%1/out'; echo 'my work' > a; echo > '%1/ready'"_s
                .arg(tmp));
        fixture.finish();
        QCOMPARE(fixture.review().request.draft->unknownBase, {path});
    }

    void aRepositoryAboveAppliesUnlessItIgnoresTheProject()
    {
        DraftFixture fixture;
        fixture.scratch.shell(u"git init -q ..; echo '*.o' > ../.gitignore"_s);
        fixture.command(u"echo a | tee a.c > a.o"_s);
        QCOMPARE(fixture.pending(), {u"a.c"_s});
        QCOMPARE(fixture.command(u"git status --short a.c"_s), u"?? a.c\n"_s);
        fixture.scratch.write(u"../outside/patch"_s,
                              formatPatch(fixture.review().request.changes, fixture.scratch.root()).value());
        QCOMPARE(fixture.scratch.shell(u"git apply ../outside/patch; cat a.c; rm a.c"_s), u"a\n"_s);

        fixture.scratch.shell(u"echo '*' > ../.gitignore"_s);
        QCOMPARE(fixture.pending(), (QStringList{u"a.c"_s, u"a.o"_s}));
    }

    void protectedPathsArePointedOut()
    {
        DraftFixture fixture;
        fixture.setRules("{'defaultMode': 'draft', 'deny': ['Edit(locked/**)']}");
        fixture.scratch.shell(u"git init -q; git config core.hooksPath hooks"_s);
        fixture.command(u"for d in .claude hooks locked src; do mkdir $d; echo x > $d/file; done"_s);
        QCOMPARE(fixture.review().request.protectedPaths,
                 (QStringList{fixture.scratch.path(u".claude/file"_s), fixture.scratch.path(u"hooks/file"_s),
                              fixture.scratch.path(u"locked/file"_s)}));
    }

    void bytesModesAndHardLinksSurvive()
    {
        DraftFixture fixture;
        fixture.scratch.write(u"a"_s, "\xef\xbb\xbfone\r\ncaf\xe9\r\n3\r\n4\r\nend");
        fixture.scratch.shell(
            u"ln a ../outside/same; echo old > locked; chmod 444 locked; ln locked ../outside/backup"_s);
        fixture.run({editCall(u"a"_s, u"one"_s, u"1"_s), editCall(u"a"_s, u"end"_s, u"END"_s)});
        fixture.command(u"sed -i s/old/new/ locked; echo : > run; chmod 700 run"_s);
        QVERIFY(fixture.apply(fixture.review(), {{true, false}, {true}, {true}}));
        QCOMPARE(fixture.scratch.read(u"../outside/backup"_s), "old\n");
        QCOMPARE(fixture.scratch.read(u"../outside/same"_s),
                 "\xef\xbb\xbf"
                 "1\r\ncaf\xe9\r\n3\r\n4\r\nend");
        QCOMPARE(fixture.scratch.shell(u"cat locked; stat -c %a locked run"_s), u"new\n444\n700\n"_s);
    }

    void aPatchCanGiveABinaryFileAnotherMode()
    {
        DraftFixture fixture;
        fixture.scratch.write(u"tool"_s, QByteArray(3, '\0'));
        fixture.command(u"chmod +x tool"_s);
        fixture.scratch.write(u"../outside/patch"_s,
                              formatPatch(fixture.review().request.changes, fixture.scratch.root()).value());
        QCOMPARE(fixture.scratch.shell(u"git apply ../outside/patch; test -x tool && wc -c < tool"_s),
                 u"3\n"_s);
    }

    void whatCannotBeAppliedIsNamed()
    {
        DraftFixture fixture;
        fixture.scratch.shell(u"truncate -s 33M old touched"_s);
        fixture.command(u"rm old; touch touched; truncate -s 33M new; touch $'caf\\xe9'; mkfifo pipe"_s);
        const ReviewRequest request = fixture.review().request;
        QVERIFY(request.changes.isEmpty());
        QCOMPARE(request.draft->unreviewable.size(), 3);
        QVERIFY(fixture.workspace.draft()->holdsChanges());
    }

    void aDraftPastTheLimitIsRefusedUntilItIsIgnored()
    {
        DraftFixture fixture;
        fixture.command(u"mkdir out; touch a; seq -f out/%g 10000 | xargs touch"_s);
        VERIFY_CONTAINS(fixture.tryReview().error().message, u"Most are in out"_s);
        fixture.command(u"echo out > .gitignore"_s);
        QCOMPARE(fixture.pending(), (QStringList{u".gitignore"_s, u"a"_s}));
    }
};

SYSTOLE_TEST(DraftReviewTest)

} // namespace

#include "DraftReviewTest.moc"
