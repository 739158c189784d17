#include "tests/core/trial/TrialFixture.h"
#include "tests/support/RandomFiles.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

/// Returns a command that says "waiting", and goes on after letGo().
QString waitForGo()
{
    return u"echo waiting; until [ -e /tmp/go ]; do sleep 0.01; done"_s;
}

void waitUntilWaiting(const TrialFixture &fixture)
{
    waitUntil([&fixture] { return !fixture.eventsOf<ToolProgress>().isEmpty(); });
}

void letGo(const TrialFixture &fixture)
{
    fixture.scratch.shell(u"touch '%1/go'"_s.arg(fixture.sandbox.privateTmp()));
}

class TrialTest : public QObject
{
    Q_OBJECT

private slots:
    void aCommandThatChangesNothingAsksNothing_data()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("loop") << "for f in *.py; do echo pecan; done";
        QTest::newRow("cache") << "python3 -c 'import nut; print(nut.KIND)'";
        QTest::newRow("undone") << "cp nut.py x; sed -i s/a/a/ nut.py; rm x; echo pecan";
        QTest::newRow("scratch") << "echo pecan > /tmp/x; cat $(echo /tmp/x)";
        QTest::newRow("up and down")
            << "cd .; for f in 1; do cat ~/.missing 2>/dev/null; done; (cd ..); echo pecan";
        QTest::newRow("system file") << "head -c0 /etc/passwd; echo pecan";
    }
    void aCommandThatChangesNothingAsksNothing()
    {
        QFETCH(const QString, command);
        TrialFixture fixture;
        fixture.scratch.write(u"nut.py"_s, "KIND = 'pecan'\n");
        const QString before = listingOf(fixture.scratch);
        QCOMPARE(fixture.run(bashCall(command)).text, u"pecan\n"_s);
        QCOMPARE(fixture.summary(), u"changed nothing"_s);
        QCOMPARE(listingOf(fixture.scratch), before);
    }

    void onlyTheAcceptedHunkLandsAndTheModelIsTold()
    {
        TrialFixture fixture;
        fixture.scratch.write(u"a b.txt"_s, "\xef\xbb\xbfone\r\n2\r\n3\r\n4\r\n5\r\n6\r\none\r\n");
        const ReviewRequest review = fixture.review({u"sed -i s/one/two/ 'a b.txt'; echo formatted"_s});
        QCOMPARE(review.trial->output, u"formatted\n"_s);
        QVERIFY(!fixture.scratch.read(u"a b.txt"_s).contains("two"));
        VERIFY_CONTAINS(fixture.eventsOf<ToolWaiting>().last().summary, u"not yet on disk"_s);

        Answer partly = fixture.acceptance();
        partly.hunks = {{false, true}};
        partly.note = u"Keep the first."_s;
        const ToolResult result = fixture.answer(partly);
        QCOMPARE(fixture.scratch.read(u"a b.txt"_s), "\xef\xbb\xbfone\r\n2\r\n3\r\n4\r\n5\r\n6\r\ntwo\r\n");
        VERIFY_CONTAINS(result.text, u"accepted 1 of 2 hunks"_s);
        VERIFY_CONTAINS(result.text, u"Keep the first."_s);
    }

    void dependentCommandsCostOneReview()
    {
        TrialFixture fixture;
        const ReviewRequest review = fixture.review(
            {u"mkdir gen && cd gen && echo 'echo made' > x.sh"_s, u"cat x.sh"_s, u"sh x.sh > out"_s});
        QCOMPARE(review.changes.size(), 2);
        QCOMPARE(review.trial->commands.size(), 3);
        // The time that the user takes is no command's running time.
        QCOMPARE(fixture.eventsOf<ToolWaiting>().size(), 3);
        fixture.decide(fixture.acceptance());
        QCOMPARE(fixture.finish().at(1).text, u"echo made\n"_s);
        QCOMPARE(fixture.questions(), 1);
        QCOMPARE(fixture.scratch.read(u"gen/out"_s), "made\n");
        QCOMPARE(fixture.summary(), u"3 commands together: changed 2 file(s)"_s);
    }

    void aCallOnTheRealFilesWaitsForTheReview()
    {
        TrialFixture fixture("{'allow': ['Bash(cp a b)']}");
        fixture.begin({bashCall(u"echo $((1+1)) > a"_s), bashCall(u"cp a b"_s), readCall(u"b"_s)});
        VERIFY_CONTAINS(fixture.answer(fixture.acceptance()).text, u"2"_s);
        QCOMPARE(fixture.questions(), 1);

        fixture.begin({bashCall(u"echo $((1+2)) > a"_s), bashCall(u"cp a b"_s)});
        VERIFY_CONTAINS(fixture.answer({fixture.nextQuestion().id}).text, u"Not run"_s);
        QCOMPARE(fixture.scratch.read(u"a"_s), "2\n");
    }

    void theModeDecidesWhereNobodyIsAsked_data()
    {
        QTest::addColumn<QByteArray>("permissions");
        QTest::addColumn<bool>("lands");
        QTest::newRow("accept edits") << "{'defaultMode': 'acceptEdits'}"_ba << true;
        QTest::newRow("edit rule") << "{'defaultMode': 'dontAsk', 'allow': ['Edit(*.txt)']}"_ba << true;
        QTest::newRow("never ask") << "{'defaultMode': 'dontAsk'}"_ba << false;
        QTest::newRow("plan") << "{'defaultMode': 'plan', 'allow': ['Bash', 'Edit']}"_ba << false;
        QTest::newRow("half of a move is denied")
            << "{'defaultMode': 'acceptEdits', 'deny': ['Edit(new.txt)']}"_ba << false;
    }
    void theModeDecidesWhereNobodyIsAsked()
    {
        QFETCH(const QByteArray, permissions);
        QFETCH(const bool, lands);
        TrialFixture fixture(permissions);
        fixture.scratch.write(u"old.txt"_s, "x");
        fixture.scratch.write(u"go.sh"_s, "mv old.txt new.txt && echo moved");
        const QString text = fixture.run(bashCall(u"sh go.sh"_s)).text;
        VERIFY_CONTAINS(text, u"moved"_s);
        VERIFY_CONTAINS(text,
                        lands ? u"now in the project: new.txt, old.txt"_s : u"dropped: new.txt, old.txt"_s);
        QCOMPARE(fixture.scratch.exists(u"new.txt"_s), lands);
        QCOMPARE(fixture.scratch.exists(u"old.txt"_s), !lands);
        QCOMPARE(fixture.eventsOf<PermissionDenied>().size(), lands ? 0 : 1);
    }

    void aPartOfTheChangesNeverLandsByItself_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QString>("reason");
        QTest::newRow("to a path that asks") << "mv build/a asked.o"_ba << "nobody can be asked";
        QTest::newRow("repository") << "mv vendor moved"_ba << "nobody can be asked";
        QTest::newRow("other encoding") << "mv src/a $'caf\\351'"_ba << "not UTF-8";
        QTest::newRow("other encoding, ignored") << "mv src/a build/$'caf\\351'"_ba << "not UTF-8";
        QTest::newRow("masked file") << "mv src lib; true"_ba << "masked values";
        QTest::newRow("masked value") << ". src/.env; echo $KEY > src/a"_ba << "masked values";
    }
    void aPartOfTheChangesNeverLandsByItself()
    {
        QFETCH(const QByteArray, script);
        QFETCH(const QString, reason);
        TrialFixture fixture("{'defaultMode': 'acceptEdits', 'ask': ['Edit(asked.o)']}");
        fixture.policy.canAsk = false;
        fixture.scratch.shell(
            u"mkdir build src; git init -q vendor; echo 1 > build/a; echo 22 > src/a; echo 333 > vendor/a; echo KEY=plum > src/.env"_s);
        fixture.scratch.write(u"go.sh"_s, script);
        const QString before = listingOf(fixture.scratch);
        const ToolResult result = fixture.run(bashCall(u"bash go.sh"_s));
        VERIFY_CONTAINS(result.text, reason);
        QVERIFY(result.isError);
        QCOMPARE(listingOf(fixture.scratch), before);
    }

    void theModelHearsThatItsWorkingDirectoryWasDropped()
    {
        TrialFixture fixture("{'defaultMode': 'dontAsk'}");
        QVERIFY(fixture.run(bashCall(u"mkdir new && cd new"_s))
                    .text.endsWith(u"is now "_s + fixture.scratch.root()));
    }

    void aGuardedChangeIsReviewedEvenInAcceptEdits_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QByteArray>("hooks");
        QTest::newRow("agent") << "mkdir .claude; echo {} > .claude/settings.json"_ba << "{}"_ba;
        QTest::newRow("repository") << "git init -q sub"_ba << "{}"_ba;
        QTest::newRow("bare repository") << "echo ref: refs/heads/x > HEAD"_ba << "{}"_ba;
        QTest::newRow("hidden by ignoring")
            << "mkdir .vscode; echo {} > .vscode/tasks.json; echo .vscode >> .gitignore"_ba << "{}"_ba;
        QTest::newRow("ask rule") << "echo x > asked"_ba << "{}"_ba;
        QTest::newRow("ask rule in a build") << "mkdir build; echo x > build/asked"_ba << "{}"_ba;
        QTest::newRow("hook")
            << "echo x > a"_ba
            << "{'hooks': {'PreToolUse': [{'matcher': 'Edit', 'hooks': [{'type': 'command', 'command': 'exit 2'}]}]}}"_ba;
    }
    void aGuardedChangeIsReviewedEvenInAcceptEdits()
    {
        QFETCH(const QByteArray, script);
        QFETCH(const QByteArray, hooks);
        TrialFixture fixture("{'defaultMode': 'acceptEdits', 'ask': ['Edit(asked)']}", hooks);
        fixture.scratch.write(u"go.sh"_s, script);
        const QString before = listingOf(fixture.scratch);
        QVERIFY(fixture.review({u"sh go.sh"_s}).trial);
        fixture.answer({fixture.nextQuestion().id});
        QCOMPARE(listingOf(fixture.scratch), before);
    }

    void someCommandsStillAskFirst_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QByteArray>("settings");
        QTest::newRow("network") << "make" << "{'allowed_domains': ['a.example']}"_ba << "{}"_ba;
        QTest::newRow("background") << "make" << "{'run_in_background': true}"_ba << "{}"_ba;
        QTest::newRow("real run") << "make" << "{'no_trial': true}"_ba << "{}"_ba;
        QTest::newRow("further path") << "make" << "{'read_paths': ['/var']}"_ba << "{}"_ba;
        QTest::newRow("outside file") << "cat ~/notes | make" << "{}"_ba << "{}"_ba;
        QTest::newRow("secret") << "cat .env | make" << "{}"_ba << "{}"_ba;
        QTest::newRow("ask rule") << "make" << "{}"_ba << "{'permissions': {'ask': ['Bash(make *)']}}"_ba;
        QTest::newRow("every read asks") << "make" << "{}"_ba << "{'permissions': {'ask': ['Read']}}"_ba;
        QTest::newRow("setting") << "make" << "{}"_ba
                                 << "{'sandbox': {'autoAllowBashIfSandboxed': false}}"_ba;
    }
    void someCommandsStillAskFirst()
    {
        QFETCH(const QString, command);
        QFETCH(const QByteArray, input);
        QFETCH(const QByteArray, settings);
        TrialFixture fixture;
        fixture.scratch.write(u".env"_s, "KEY=1");
        fixture.scratch.write(u"../home/notes"_s, "x");
        fixture.setSettings(json(settings));
        QCOMPARE(fixture.checkPermission(bashCall(command, json(input))).verdict.outcome, Permission::Ask);
    }

    void aScriptOnTrialSeesNoSecretAndNoFileThatAsks()
    {
        TrialFixture fixture("{'ask': ['Read(payroll)']}");
        for (const QString &name : {u".env"_s, u"payroll"_s, u"../home/Documents/tax"_s})
            fixture.scratch.write(name, "KEY=plum\n");
        fixture.scratch.write(u"go.sh"_s, "cat .env payroll ../home/Documents/tax; ln -s .env link; true");
        fixture.begin({bashCall(u"sh go.sh"_s), bashCall(u"cat link"_s)});
        fixture.decide({fixture.nextQuestion().id});
        for (const ToolResult &result : fixture.finish()) {
            VERIFY_CONTAINS(result.text, u"KEY="_s);
            VERIFY_LACKS(result.text, u"plum"_s);
        }
    }

    void secretsThatAppearBetweenCommandsAreCoveredToo()
    {
        TrialFixture fixture("{'deny': ['Read(*.pem)']}");
        fixture.scratch.write(u"go.sh"_s, "grep -rh KEY= . --exclude=go.sh 2>&1; true");
        for (const QString &step :
             {u"mkdir old"_s, u"echo KEY=plum | tee old/.env old/a.pem"_s, u"mv old renamed"_s,
              u"mkdir -p ../outside/a/b; cp renamed/{.env,a.pem} ../outside/a/b; mv ../outside/a ."_s,
              u"cp a/b/.env a/.env.local; cp a/b/a.pem a/c.pem"_s}) {
            fixture.scratch.shell(step);
            const QString text = fixture.run(bashCall(u"sh go.sh"_s)).text;
            VERIFY_LACKS(text, u"plum"_s);
            QCOMPARE(text.contains(u"KEY="), step != u"mkdir old");
        }
    }

    void whatTheUserSavesDuringTheReviewIsMerged()
    {
        TrialFixture fixture;
        fixture.scratch.write(u"a"_s, "one\n2\n3\n4\n5\n");
        fixture.review({u"sed -i s/one/1/ a; true"_s});
        fixture.scratch.write(u"a"_s, "one\n2\n3\n4\nfive\n");
        waitUntil([&fixture] { return !fixture.eventsOf<ReviewRevised>().isEmpty(); });
        Answer answer = fixture.acceptance();
        answer.revision = fixture.eventsOf<ReviewRevised>().last().revision;
        fixture.answer(answer);
        QCOMPARE(fixture.scratch.read(u"a"_s), "1\n2\n3\n4\nfive\n");
    }

    void whatTheUserSavesDuringTheCommandIsNeverReplacedUnasked()
    {
        TrialFixture fixture("{'defaultMode': 'acceptEdits'}");
        fixture.scratch.write(u"a"_s, "old\n");
        fixture.scratch.write(u"build/db"_s, "old\n");
        fixture.begin({bashCall(u"echo agent | tee a > build/db; "_s + waitForGo())});
        waitUntilWaiting(fixture);
        fixture.scratch.write(u"a"_s, "user\n");
        fixture.scratch.write(u"build/db"_s, "user\n");
        letGo(fixture);
        QCOMPARE(std::get<ReviewRequest>(fixture.nextQuestion().subject).collisions, (HunkSelection{{true}}));
        VERIFY_CONTAINS(fixture.answer(fixture.acceptance()).text, u"their version stays: build/db"_s);
        QCOMPARE(fixture.scratch.read(u"build/db"_s), "user\n");
    }

    void anEditJustBeforeTheCommandIsNoCollision()
    {
        TrialFixture fixture("{'defaultMode': 'acceptEdits'}");
        fixture.run({writeCall(u"a"_s, u"one\n"_s), bashCall(u"for f in a; do sed -i s/one/1/ $f; done"_s)});
        QCOMPARE(fixture.scratch.read(u"a"_s), "1\n");
    }

    void stopDropsATrialWhole()
    {
        TrialFixture fixture("{'defaultMode': 'acceptEdits'}");
        fixture.begin({bashCall(u"echo $((1)) > a"_s), bashCall(u"echo x > b; "_s + waitForGo())});
        waitUntilWaiting(fixture);
        fixture.executor().stop();
        VERIFY_CONTAINS(fixture.finish().last().text, u"changes were dropped"_s);
        QVERIFY(!fixture.scratch.exists(u"a"_s) && !fixture.scratch.exists(u"b"_s));
    }

    void whatACommandLeavesRunningEndsBeforeTheReview()
    {
        TrialFixture fixture;
        const QString text = fixture
                                 .run(bashCall(u"(%1) & until [ -e /tmp/job ]; do sleep 0.01; done"_s.arg(
                                     sleeper(u"/tmp/job"_s))))
                                 .text;
        VERIFY_CONTAINS(text, u"left running were ended"_s);
        QVERIFY(!isRunning(fixture.sandbox.privateTmp() + u"/job"_s));
    }

    void aLongTrialIsJudgedWhenItEnds()
    {
        TrialFixture fixture;
        fixture.begin({bashCall(waitForGo() + u"; echo x > late"_s)});
        waitUntilWaiting(fixture);
        fixture.clock.advance(2min);
        VERIFY_CONTAINS(fixture.finish().last().text, u"judged when it ends"_s);
        letGo(fixture);
        const Answer answer = fixture.acceptance();
        QVERIFY(!fixture.scratch.exists(u"late"_s));
        fixture.decide(answer);
        QString reminders;
        waitUntil([&] {
            return (reminders += fixture.shell.takeReminders().join(u'\n')).contains(u"in the project: late");
        });
        QCOMPARE(fixture.scratch.read(u"late"_s), "x\n");
    }

    void aFailedRenameOfAFolderNamesTheRemedy()
    {
        TrialFixture fixture;
        fixture.scratch.write(u"old/a"_s, "x");
        VERIFY_CONTAINS(fixture.run(bashCall(u"python3 -c 'import os; os.rename(\"old\", \"new\")'"_s)).text,
                        u"no_trial"_s);
    }

    void approvingAllEqualsRunningDirectly_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 6; ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void approvingAllEqualsRunningDirectly()
    {
        QFETCH(const int, seed);
        QRandomGenerator random(seed);
        TrialFixture fixture;
        const Scratch direct;
        // Each seed has git ignore other names, so that both ways of landing meet every kind of change.
        const QByteArray ignored =
            QByteArrayList{"", "a\n", "d/\n", "e/\nb\n", "*\n", "d/*\n!d/a\n"}.at(seed);
        for (const Scratch *scratch : {&std::as_const(fixture.scratch), &direct})
            scratch->write(u".gitignore"_s, ignored);

        for (int round = 0; round < 25; ++round) {
            QString script;
            for (int count = random.bounded(1, 5); count > 0; --count)
                script += randomFileCommand(random) + u'\n';
            script = u"exec 2>/dev/null\n"_s + script + u"true"_s;
            direct.shell(u"set +e\n"_s + script);
            fixture.scratch.write(u"../home/output/go.sh"_s, script.toUtf8());

            const QString before = listingOf(fixture.scratch);
            fixture.begin({bashCall(u"bash ../home/output/go.sh"_s)});
            waitUntil([&fixture] {
                return fixture.questions() > 0 || !fixture.eventsOf<ToolFinished>().isEmpty();
            });
            QCOMPARE(listingOf(fixture.scratch), before);
            if (fixture.questions() > 0)
                fixture.decide(fixture.acceptance());
            const QString text = fixture.finish().last().text;
            QCOMPARE(script + text + listingOf(fixture.scratch), script + text + listingOf(direct));
        }
    }
};

SYSTOLE_TEST(TrialTest)

} // namespace

#include "TrialTest.moc"
