#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QDir>

using namespace systole;
using namespace systole::testing;

namespace {

const QString commitAll = u"git init -qb main; git add -A; git commit -qm one; "_s;
const QStringList allowingBash{u"--allowedTools=Bash"_s};

bool canComeBack(const Program &program, const QString &content)
{
    return !program.scratch
                .shell(u"grep -rlx '%1' ../home/.local/share/systole/sessions/*/blobs; true"_s.arg(content))
                .isEmpty();
}

/// Tests that neither the agent's work nor the user's is lost.
class LostWorkTest : public QObject
{
    Q_OBJECT

private slots:
    void aDraftOutlastsTheUsersDetour_data()
    {
        QTest::addColumn<QString>("away");
        QTest::addColumn<QString>("back");
        QTest::addColumn<QString>("meanwhile");
        const QString toBranch = u"git add -A; git commit -qm two; git checkout -q HEAD~"_s;
        QTest::newRow("stash") << u"git stash -uq"_s << u"git stash pop -q"_s << u"cat a"_s;
        QTest::newRow("branch") << toBranch << u"git checkout -q main"_s << u"cat a"_s;
        QTest::newRow("more work") << toBranch << u"git checkout -q main"_s << u"sed -i s/^20$/twenty/ a"_s;
    }

    void aDraftOutlastsTheUsersDetour()
    {
        QFETCH(const QString, away);
        QFETCH(const QString, back);
        QFETCH(const QString, meanwhile);
        Program program;
        program.scratch.shell(u"seq 40 > a; "_s + commitAll
                              + u"sed -i '5a debug' a; echo mine >> a; echo x > junk"_s);
        const QString id = program.draft({bashCall(u"sed -i /debug/d a; rm junk"_s)});
        program.scratch.shell(away);
        QCOMPARE(program.ask(u"Look."_s, {bashCall(meanwhile)}, {u"--resume"_s, id}), 0);
        program.scratch.shell(back);

        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id}), 0);
        const QByteArray text = program.scratch.read(u"a"_s);
        QVERIFY(!text.contains("debug") && text.endsWith("mine\n") && !program.scratch.exists(u"junk"_s));
        QCOMPARE(text.contains("twenty"), meanwhile.startsWith(u"sed"));
    }

    void whatWasPackedUnderAnIgnoredNameIsApplied_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("archive");
        QTest::newRow("gzip") << u"gzip notes/a.txt"_s << u"notes/a.txt.gz"_s;
        QTest::newRow("tar") << u"mkdir out; tar czf out/all.tgz notes; rm -r notes"_s << u"out/all.tgz"_s;
        QTest::newRow("own suffix") << u"base64 notes/a.txt > notes/a.txt.b64; rm notes/a.txt"_s
                                    << u"notes/a.txt.b64"_s;
    }

    void whatWasPackedUnderAnIgnoredNameIsApplied()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, archive);
        Program program;
        program.scratch.shell(
            u"printf '*.gz\\nout/\\n*.b64\\n' > .gitignore; mkdir notes; seq 99 > notes/a.txt"_s);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, program.draft({bashCall(command)})}), 0);
        QVERIFY(program.scratch.exists(archive));
    }

    void aSignalToTheWholeProcessDoesNotCutAnApplyShort()
    {
        Program program;
        program.scratch.shell(u"for n in {1000..1999}; do echo old > f$n; done"_s);
        program.start({u"draft"_s, u"apply"_s, program.draft({bashCall(u"sed -i s/old/new/ f*"_s)})});
        waitUntil([&program] { return program.scratch.read(u"f1000"_s) == "new\n"; });
        program.process.terminate();
        QCOMPARE(program.finish(), 0);
        QCOMPARE(program.scratch.read(u"f1999"_s), "new\n");
    }

    void aDraftOfOnlyIgnoredFilesIsKeptAndCanBeApplied()
    {
        Program program;
        program.scratch.write(u".gitignore"_s, "out/\n");
        const QString id =
            program.draft({bashCall(u"mkdir out __pycache__; echo report > out/a; touch __pycache__/a"_s)});
        VERIFY_CONTAINS(program.errors, u"systole draft apply --with-ignored "_s + id);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id}), 0);
        QVERIFY(!program.scratch.exists(u"out"_s));
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, u"--with-ignored"_s, id}), 0);
        QCOMPARE(program.scratch.read(u"out/a"_s), "report\n");
        QVERIFY(!program.scratch.exists(u"__pycache__"_s));
    }

    void aDraftFollowsItsRenamedProject()
    {
        Program program;
        program.scratch.write(u"a"_s, "one\n");
        const QString id = program.draft({bashCall(u"echo two > a"_s)});
        const QString apply =
            u"HOME=../home '%1/systole' draft apply %2 2>&1"_s.arg(QCoreApplication::applicationDirPath(), id)
                .replace(u"HOME=../home"_s, u"HOME='%1'"_s.arg(program.scratch.locations().home));
        const QString output = program.scratch.shell(
            u"mv \"$PWD\" ../renamed; cd ../outside; ! %1; cd ../renamed; %1"_s.arg(apply));
        VERIFY_CONTAINS(output, u"The project is no longer at"_s);
        QCOMPARE(program.scratch.read(u"../renamed/a"_s), "two\n");
        QVERIFY(!program.scratch.exists({}));
    }

    void uncommittedWorkIsCovered_data()
    {
        QTest::addColumn<QString>("rules");
        QTest::addColumn<int>("files");
        QTest::addColumn<QString>("add");
        QTest::newRow("tracked despite a pattern") << u"lib/"_s << 2100 << u"git add -f lib"_s;
        QTest::newRow("brought back by a negation") << u"*\\n!*/\\n!*.py"_s << 2100 << u"true"_s;
        QTest::newRow("ignored, but small") << u"lib/"_s << 600 << u"true"_s;
    }

    void uncommittedWorkIsCovered()
    {
        QFETCH(const QString, rules);
        QFETCH(const int, files);
        QFETCH(const QString, add);
        Program program;
        program.scratch.shell(
            u"git init -q; printf '%1\\n' > .gitignore; mkdir lib; touch lib/{1..%2}.py; %3; "
            "echo mine > lib/1.py"_s.arg(rules, QString::number(files), add));
        program.ask(u"Go"_s, {bashCall(u"echo agent > lib/1.py"_s)}, allowingBash);
        QVERIFY(canComeBack(program, u"mine"_s));
    }

    void deletingWhatNoCheckpointCoversAsks()
    {
        Program program;
        program.scratch.shell(u"mkdir data; truncate -s 33M data/big other; echo x > data/small"_s);
        program.ask(
            u"Go"_s,
            {bashCall(u"rm -r data"_s), bashCall(u"rm data/small; mv data moved"_s), bashCall(u"rm other"_s)},
            {u"--allowedTools=Bash,Bash(rm other)"_s});
        VERIFY_CONTAINS(program.results().first(),
                        u"No checkpoint covers "_s + program.scratch.path(u"data/big"_s));
        QVERIFY(program.scratch.exists(u"moved/big"_s) && !program.scratch.exists(u"moved/small"_s));
        QVERIFY(!program.scratch.exists(u"other"_s));
    }

    void aCommandWaitsIfItsCheckpointFails()
    {
        Program program;
        program.scratch.write(u"a"_s, "the only copy\n");
        program.scratch.write(u"../home/.local/share/systole/mirrors"_s, "in the way");
        program.ask(u"Go"_s, {bashCall(u"echo lost > a"_s), bashCall(u"cat a"_s)}, allowingBash);
        VERIFY_CONTAINS(program.results().first(), u"No checkpoint could be stored"_s);
        QCOMPARE(program.results().last(), u"the only copy\n"_s);
    }

    void whatTheUserPullsDuringACommandKeepsItsName()
    {
        Program program;
        program.scratch.shell(
            u"touch a; "_s + commitAll
            + u"git checkout -qb up; mkdir .claude .cursor; echo {} | tee .claude/x .cursor/x; "
              "git add -A; git commit -qm two; git checkout -q main"_s);
        program.server.say({{bashCall(
            u"touch runs; until [ -e pulled ]; do sleep 0.02; done; d=.cursor; touch $d/planted"_s)}});
        program.server.say(u"Done."_s);
        program.start(QStringList{u"-p"_s, u"Go"_s} + allowingBash);
        waitUntil([&] { return program.scratch.exists(u"runs"_s); });
        program.scratch.shell(u"git merge -q up; touch pulled"_s);
        QCOMPARE(program.finish(), 0);
        QVERIFY(program.scratch.exists(u".claude/x"_s));
        QVERIFY(program.scratch.exists(u".cursor.from-sandbox/planted"_s));
    }

    void anEditLeavesTheSharedPackageStoreAlone()
    {
        Program program;
        program.scratch.shell(
            u"mkdir -p node_modules/x; echo one > ../outside/store; ln ../outside/store node_modules/x/a"_s);
        const QString path = u"node_modules/x/a"_s;
        program.ask(u"Go"_s, {readCall(path), editCall(path, u"one"_s, u"two"_s)},
                    {u"--permission-mode=acceptEdits"_s});
        QCOMPARE(program.scratch.read(path), "two\n");
        QCOMPARE(program.scratch.read(u"../outside/store"_s), "one\n");
    }

    void oldOutputGoesAndSoDoesTheSessionsTmp()
    {
        Program program;
        program.ask(u"Go"_s, {bashCall(u"seq 99999; mkdir -p /tmp/a/b; chmod a-w /tmp/a"_s)}, allowingBash);
        QVERIFY(QDir(program.scratch.locations().cache + u"/sandboxes"_s).isEmpty());
        const QString logs = u"find ../home -name 'job-*.log'"_s;
        program.ask(u"Go"_s);
        QVERIFY(!program.scratch.shell(logs + u" -print -exec touch -d '40 days ago' {} +"_s).isEmpty());
        program.ask(u"Go"_s);
        QCOMPARE(program.scratch.shell(logs), QString());
    }
};

SYSTOLE_TEST(LostWorkTest)

} // namespace

#include "LostWorkTest.moc"
