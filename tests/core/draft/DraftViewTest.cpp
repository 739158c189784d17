#include "tests/core/draft/DraftBench.h"
#include "tests/support/RandomFiles.h"
#include "tests/support/Waiting.h"

#include <QJsonArray>

#include <unistd.h>

using namespace systole;
using namespace systole::testing;

namespace {

class DraftViewTest : public QObject
{
    Q_OBJECT

private slots:
    void toolsCommandsAndHooksShareOneViewAtTheRealPaths()
    {
        DraftBench bench("{'hooks': {'PostToolUse': [{'matcher': 'Edit', 'hooks': [{'type': 'command', "
                         "'command': 'cat a.txt >&2; echo hook > hooked; exit 2'}]}]}}");
        const QString path = bench.scratch.write(u"a.txt"_s, "one\n");
        const QString before = listingOf(bench.scratch);

        VERIFY_CONTAINS(bench.run(editCall(path, u"one"_s, u"two"_s)).text, u"hooks: two"_s);
        VERIFY_CONTAINS(bench.command(u"cat a.txt; mkdir new; cd new; echo three > b.txt"_s), u"two\n"_s);
        VERIFY_CONTAINS(bench.command(u"pwd"_s), bench.scratch.path(u"new"_s));
        VERIFY_CONTAINS(bench.run(readCall(u"new/b.txt"_s)).text, u"three"_s);
        VERIFY_CONTAINS(bench.run(call(u"Grep"_s, json("{'pattern': 'three'}"))).text, u"new/b.txt"_s);
        VERIFY_CONTAINS(bench.run(call(u"Glob"_s, json("{'pattern': '**/b.*'}"))).text, u"new/b.txt"_s);
        for (const QString &missing : {u"new/none"_s, u"new"_s}) {
            const QString error = bench.run(readCall(missing)).text;
            VERIFY_CONTAINS(error, bench.scratch.path(missing));
            VERIFY_LACKS(error, u"/proc"_s);
        }
        QCOMPARE(listingOf(bench.scratch), before);
        QCOMPARE(bench.pending(), (QStringList{u"a.txt"_s, u"hooked"_s, u"new/b.txt"_s}));
    }

    void anAbsoluteLinkStaysInTheDraft()
    {
        DraftBench bench;
        const QString path = bench.scratch.write(u"src/a.txt"_s, "one\n");
        bench.command(u"ln -s \"$PWD/src\" folder; ln -s \"$PWD/src/a.txt\" file"_s);
        QVERIFY(!bench.run(editCall(u"file"_s, u"one"_s, u"two"_s)).isError);
        QVERIFY(!bench.run(writeCall(u"folder/b.txt"_s, u"new\n"_s)).isError);
        VERIFY_CONTAINS(bench.run(readCall(u"folder/a.txt"_s)).text, u"two"_s);

        // As if the link had been made between the decision and the write.
        const FileChange late(bench.scratch.path(u"folder/c.txt"_s), FileState(), FileState::file("late"));
        QVERIFY(
            !waitFor(bench.checkpoints.run([&](ChangeRecorder &) { return bench.workspace.apply({late}); })));
        QCOMPARE(bench.scratch.shell(u"ls src; cat src/a.txt"_s), u"a.txt\none\n"_s);
    }

    void whatTheUserReplacesShowsAtOnce_data()
    {
        QTest::addColumn<bool>("withJob");
        QTest::newRow("alone") << false;
        QTest::newRow("beside a job") << true;
    }

    void whatTheUserReplacesShowsAtOnce()
    {
        QFETCH(const bool, withJob);
        DraftBench bench;
        bench.scratch.write(u"d/a.txt"_s, "old\n");
        if (withJob)
            bench.run(bashCall(u"tail -f /dev/null"_s, json("{'run_in_background': true}")));
        bench.command(u"cat d/a.txt; ls late || true"_s);

        bench.scratch.shell(u"echo first > t; mv t d/a.txt; echo here > late"_s);
        VERIFY_CONTAINS(bench.run(readCall(u"d/a.txt"_s)).text, u"first"_s);
        bench.scratch.shell(u"rm -r d; mkdir d; echo second > d/a.txt"_s);
        QCOMPARE(bench.command(u"cat d/a.txt late"_s), u"second\nhere\n"_s);
        QCOMPARE(bench.pending(), QStringList());
    }

    void commandsRunAsTheUser()
    {
        DraftBench bench;
        const QString ids = u"%1 %2\n"_s.arg(::getuid()).arg(::getgid());
        QCOMPARE(bench.command(u"echo $(id -u) $(id -g); touch a; stat -c '%u %g' a"_s), QString(ids + ids));
    }

    void theModelIsToldHowToRenameAFolder()
    {
        DraftBench bench;
        bench.scratch.write(u"old/a.txt"_s, "a\n");
        const ToolResult result = bench.run(bashCall(u"perl -e 'rename(q(old), q(new)) or die $!'"_s));
        VERIFY_CONTAINS(result.text, u"`mv` copies it instead"_s);
        bench.command(u"mv old new"_s);
        QVERIFY(bench.applyAll());
        QCOMPARE(bench.scratch.shell(u"find . -mindepth 1"_s), u"./new\n./new/a.txt\n"_s);
    }

    void gitIsReadOnlyAndSeesTheDraft()
    {
        DraftBench bench;
        bench.scratch.shell(u"echo a > a; git init -q; git add a; git commit -qm a"_s);
        VERIFY_CONTAINS(bench.command(u"echo b >> a; git diff"_s), u"+b"_s);
        VERIFY_CONTAINS(bench.run(bashCall(u"git add a"_s)).text, u"Read-only file system"_s);
        const FileChange hook(bench.scratch.path(u".git/hooks/x"_s), FileState(), FileState::file("x"));
        QVERIFY(
            !waitFor(bench.checkpoints.run([&](ChangeRecorder &) { return bench.workspace.apply({hook}); })));
    }

    void aRepositoryMadeInTheDraftIsNotLeftForHooksToObey()
    {
        DraftBench bench;
        bench.command(u"git init -q . && git init -q nested && echo a > nested/a"_s);
        QCOMPARE(bench.pending(), {u"nested/a"_s});
        QCOMPARE(bench.command(u"ls -A"_s), u"nested\n"_s);
    }

    void nothingRealCanBeWrittenUnasked()
    {
        DraftBench bench;
        const QString added = bench.scratch.path(u"../outside"_s);
        bench.setSettings({{u"permissions"_s,
                            QJsonObject{{u"defaultMode"_s, u"draft"_s},
                                        {u"allow"_s, QJsonArray{u"Unsandboxed(touch *)"_s}},
                                        {u"additionalDirectories"_s, QJsonArray{added}}}}});
        QCOMPARE(bench.clear(writeCall(added + u"/a"_s, u"a"_s)).verdict.outcome, Permission::Ask);
        VERIFY_CONTAINS(bench.run(bashCall(u"f=../outside/a; touch $f"_s)).text, u"Read-only file system"_s);

        bench.begin({bashCall(u"touch real"_s, json("{'dangerouslyDisableSandbox': true}"))});
        const ApprovalRequest question = bench.nextQuestion();
        const auto &request = std::get<CommandRequest>(question.subject);
        QCOMPARE(request.place, Place::Draft);
        QVERIFY(request.rules.isEmpty());
        bench.executor().decide({.requestId = question.id, .approved = true});
        bench.finish();
        QVERIFY(bench.scratch.exists(u"real"_s));
        QCOMPARE(bench.pending(), QStringList());
    }

    void deniedFilesStayHiddenAndLeaveNoTrace()
    {
        DraftBench bench;
        bench.setRules("{'defaultMode': 'draft', 'deny': ['Read(**/*.key)']}");
        bench.scratch.write(u"a/old.key"_s, "secret\n");
        bench.command(u"n=new.k; echo secret > ${n}ey"_s);
        VERIFY_LACKS(bench.run(bashCall(u"for f in $(find . -name '*.k*'); do cat $f; done"_s)).text,
                     u"secret"_s);
        QCOMPARE(bench.pending(), {u"new.key"_s});
    }

    void aProjectFolderThatWasReplacedIsNotWritten()
    {
        DraftBench bench;
        bench.command(u"echo a > a"_s);
        bench.scratch.shell(u"cd ..; mv 'my project' moved; mkdir 'my project'"_s);
        QVERIFY(bench.run(bashCall(u"echo b > b"_s)).isError);
        bench.run(writeCall(u"c"_s, u"c"_s));
        QCOMPARE(bench.scratch.shell(u"ls . ../moved"_s), u".:\n\n../moved:\n"_s);
    }

    void anOverlayThatCannotBeHadNamesTheRemedy()
    {
        ToolBench bench;
        const auto overlay =
            bench.confiner.mountOverlay({bench.scratch.root(), bench.scratch.path(u"data/draft"_s)});
        VERIFY_CONTAINS(overlay.error().message, u"XDG_DATA_HOME"_s);
    }
};

SYSTOLE_TEST(DraftViewTest)

} // namespace

#include "DraftViewTest.moc"
