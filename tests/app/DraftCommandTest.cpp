#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/RandomFiles.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

const QStringList inDraft{u"-p"_s, u"Go"_s, u"--output-format=stream-json"_s, u"--permission-mode=draft"_s};

QString draft(Program &program, const QString &command)
{
    return program.draft({bashCall(command)});
}

bool anyDraftIsStored(const Program &program)
{
    return !QDir(program.scratch.locations().draftFolder({})).isEmpty();
}

class DraftCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void aPathIsResolvedInADraftAsItIsOnTheRealFiles()
    {
        Program program;
        program.scratch.write(u"../outside/notes"_s, "quince");
        program.scratch.shell(u"mkdir sub; ln -s ../outside exit"_s);
        QList<ToolCall> calls{writeCall(u"../outside/new"_s, u"x"_s)};
        QStringList folders =
            u"../outside ./../outside sub/../../outside exit ./exit sub/../exit"_s.split(u' ');
        folders.append(program.scratch.root() + u"//exit"_s);
        for (const QString &folder : std::as_const(folders))
            calls.append(readCall(folder + u"/notes"_s));
        program.draft(calls);
        VERIFY_LACKS(program.sent(), u"quince"_s);
        QCOMPARE(program.lines(u"result"_s).first()[u"permission_denials"].toArray().size(), calls.size());
    }

    void aDraftIsShownAndThenApplied()
    {
        Program program;
        program.scratch.shell(u"echo one > a; echo '*.o' > .gitignore"_s);
        const QString id = draft(program, u"sed -i s/one/two/ a; touch a.o b.o"_s);
        VERIFY_CONTAINS(program.errors, u"systole draft diff|apply|discard "_s + id);

        QCOMPARE(program.run({u"draft"_s, u"diff"_s, id}), 0);
        QVERIFY(program.output.endsWith(u"--- a/a\n+++ b/a\n@@ -1 +1 @@\n-one\n+two\n"));
        QCOMPARE(program.scratch.read(u"a"_s), "one\n");
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id}), 0);
        VERIFY_CONTAINS(program.errors, u"not applied: 2 (a.o, b.o)"_s);
        QCOMPARE(program.scratch.shell(u"ls; cat a"_s), u"a\ntwo\n"_s);
        QVERIFY(!anyDraftIsStored(program));

        program.server.say(u"Good."_s);
        QCOMPARE(program.run({u"-p"_s, u"More"_s, u"--continue"_s}), 0);
        QVERIFY(program.server.requests().last().bytes.contains("are now in the project:\\na"));
    }

    void twoSessionsHaveADraftEach()
    {
        Program program;
        program.scratch.shell(u"seq 9 > a"_s);
        const QString first = draft(program, u"sed -i s/1/one/ a"_s);
        const QString second = draft(program, u"head -n1 a; sed -i s/9/nine/ a"_s);
        const QString third = draft(program, u"sed -i s/1/uno/ a; touch b"_s);
        QCOMPARE(program.server.requests().at(3).results(), {u"1\n"_s});

        QCOMPARE(program.run({u"draft"_s, u"apply"_s, first}), 0);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, second}), 0);
        const QString merged = listingOf(program.scratch);
        QCOMPARE(program.scratch.shell(u"sed -n '1p;9p' a"_s), u"one\nnine\n"_s);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, third}), 1);
        VERIFY_CONTAINS(program.errors, u"collides with the draft:\n  a\n"_s);
        QCOMPARE(program.run({u"draft"_s, u"diff"_s, third}), 0);
        VERIFY_CONTAINS(program.output, u"-1\n+uno\n"_s);
        QCOMPARE(program.run({u"draft"_s, u"discard"_s, third}), 0);
        QCOMPARE(listingOf(program.scratch), merged);
        QVERIFY(!anyDraftIsStored(program));
    }

    void protectedPathsNeedTheFlag()
    {
        Program program;
        const QString id = draft(program, u"for f in .envrc a; do echo x > $f; done"_s);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id}), 1);
        VERIFY_CONTAINS(program.errors, u"--allow-protected:\n  .envrc\n"_s);
        QVERIFY(!program.scratch.exists(u"a"_s));
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, u"--allow-protected"_s, id}), 0);
        QCOMPARE(program.scratch.read(u".envrc"_s), "x\n");
    }

    void whatIsPastALimitNeedsTheFlagAndStays()
    {
        Program program;
        const QString id = draft(program, u"truncate -s 33M large; echo a > a; mkdir empty"_s);
        QCOMPARE(program.run({u"draft"_s, u"diff"_s, id}), 1);
        VERIFY_CONTAINS(program.errors, u"would change too:\n  empty\n"_s);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id}), 1);
        VERIFY_CONTAINS(program.errors, u"cannot be applied: large."_s);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id, u"--skip-unfit"_s}), 0);
        QCOMPARE(program.scratch.shell(u"ls"_s), u"a\nempty\n"_s);
        QVERIFY(anyDraftIsStored(program));
    }

    void aResumedSessionContinuesInItsDraft()
    {
        Program program;
        const QString id = draft(program, u"echo one > a"_s);
        QCOMPARE(program.run({u"-p"_s, u"More"_s, u"--resume"_s, id, u"--permission-mode=acceptEdits"_s}), 1);
        VERIFY_CONTAINS(program.errors, u"has a draft"_s);

        program.server.say({{bashCall(u"echo two >> a; cat a"_s)}});
        program.server.say(u"Done."_s);
        QCOMPARE(program.run({u"-p"_s, u"More"_s, u"--resume"_s, id}), 0);
        QCOMPARE(program.server.requests().last().results().last(), u"one\ntwo\n"_s);
        QVERIFY(!program.scratch.exists(u"a"_s));
    }

    void aDraftOutlivesACrashInMidCommand()
    {
        Program program;
        program.scratch.shell(u"seq 9 > a; mkdir d; touch d/old"_s);
        program.server.say({{bashCall(u"sed -i s/1/one/ a; rm -r d; "_s + sleeper(u"running"_s))}});
        program.start(inDraft);
        const QDir drafts(program.scratch.locations().draftFolder({}));
        QString id;
        waitUntil([&] {
            id = QDir(drafts.path()).entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0);
            return drafts.exists(id + u"/files/running"_s);
        });

        Program other;
        other.environment = program.environment;
        QCOMPARE(other.run({u"draft"_s, u"diff"_s, id}), 0);
        VERIFY_CONTAINS(other.output, u"+one\n"_s);
        QCOMPARE(other.run({u"draft"_s, u"apply"_s, id}), 1);
        VERIFY_CONTAINS(other.errors, u"open in another Systole"_s);

        program.process.kill();
        program.finish();
        program.scratch.shell(u"sed -i s/9/mine/ a; touch d/new"_s);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id}), 0);
        QCOMPARE(program.scratch.shell(u"sed -n '1p;9p' a; ls d"_s), u"one\nmine\nnew\n"_s);
    }

    void aDraftWithoutChangesLeavesNothing()
    {
        Program program;
        const QString id =
            draft(program, u"mkdir -p __pycache__/a; touch __pycache__/{c,a/b}; chmod 0 __pycache__/a"_s);
        QVERIFY(!anyDraftIsStored(program));
        QCOMPARE(program.run({u"draft"_s, u"diff"_s, id}), 0);
        QCOMPARE(program.output, QString());
    }

    void mistakesAreNamed()
    {
        Program program;
        QCOMPARE(program.run({u"draft"_s, u"diff"_s}), 1);
        VERIFY_CONTAINS(program.errors, u"Usage: systole draft"_s);
        QCOMPARE(program.run({u"draft"_s, u"discard"_s, u".."_s}), 1);
        VERIFY_CONTAINS(program.errors, u"no session with the id"_s);
    }
};

SYSTOLE_TEST(DraftCommandTest)

} // namespace

#include "DraftCommandTest.moc"
