#include "tests/core/draft/DraftFixture.h"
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
        DraftFixture fixture("{'hooks': {'PostToolUse': [{'matcher': 'Edit', 'hooks': [{'type': 'command', "
                             "'command': 'cat a.txt >&2; echo hook > hooked; exit 2'}]}]}}");
        const QString path = fixture.scratch.write(u"a.txt"_s, "one\n");
        const QString before = listingOf(fixture.scratch);

        VERIFY_CONTAINS(fixture.run(editCall(path, u"one"_s, u"two"_s)).text, u"hooks: two"_s);
        VERIFY_CONTAINS(fixture.command(u"cat a.txt; mkdir new; cd new; echo three > b.txt"_s), u"two\n"_s);
        VERIFY_CONTAINS(fixture.command(u"pwd"_s), fixture.scratch.path(u"new"_s));
        VERIFY_CONTAINS(fixture.run(readCall(u"new/b.txt"_s)).text, u"three"_s);
        VERIFY_CONTAINS(fixture.run(call(u"Grep"_s, json("{'pattern': 'three'}"))).text, u"new/b.txt"_s);
        VERIFY_CONTAINS(fixture.run(call(u"Glob"_s, json("{'pattern': '**/b.*'}"))).text, u"new/b.txt"_s);
        for (const QString &missing : {u"new/none"_s, u"new"_s}) {
            const QString error = fixture.run(readCall(missing)).text;
            VERIFY_CONTAINS(error, fixture.scratch.path(missing));
            VERIFY_LACKS(error, u"/proc"_s);
        }
        QCOMPARE(listingOf(fixture.scratch), before);
        QCOMPARE(fixture.pending(), (QStringList{u"a.txt"_s, u"hooked"_s, u"new/b.txt"_s}));
    }

    void anAbsoluteLinkStaysInTheDraft()
    {
        DraftFixture fixture;
        const QString path = fixture.scratch.write(u"src/a.txt"_s, "one\n");
        fixture.command(u"ln -s \"$PWD/src\" folder; ln -s \"$PWD/src/a.txt\" file"_s);
        QVERIFY(!fixture.run(editCall(u"file"_s, u"one"_s, u"two"_s)).isError);
        QVERIFY(!fixture.run(writeCall(u"folder/b.txt"_s, u"new\n"_s)).isError);
        VERIFY_CONTAINS(fixture.run(readCall(u"folder/a.txt"_s)).text, u"two"_s);

        // This simulates a link that is created between the approval and the write.
        const FileChange late(fixture.scratch.path(u"folder/c.txt"_s), FileState(), FileState::file("late"));
        QVERIFY(!waitFor(
            fixture.checkpoints.run([&](ChangeRecorder &) { return fixture.workspace.apply({late}); })));
        QCOMPARE(fixture.scratch.shell(u"ls src; cat src/a.txt"_s), u"a.txt\none\n"_s);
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
        DraftFixture fixture;
        fixture.scratch.write(u"d/a.txt"_s, "old\n");
        if (withJob)
            fixture.run(bashCall(u"tail -f /dev/null"_s, json("{'run_in_background': true}")));
        fixture.command(u"cat d/a.txt; ls late || true"_s);

        fixture.scratch.shell(u"echo first > t; mv t d/a.txt; echo here > late"_s);
        VERIFY_CONTAINS(fixture.run(readCall(u"d/a.txt"_s)).text, u"first"_s);
        fixture.scratch.shell(u"rm -r d; mkdir d; echo second > d/a.txt"_s);
        QCOMPARE(fixture.command(u"cat d/a.txt late"_s), u"second\nhere\n"_s);
        QCOMPARE(fixture.pending(), QStringList());
    }

    void commandsRunAsTheUser()
    {
        DraftFixture fixture;
        const QString ids = u"%1 %2\n"_s.arg(::getuid()).arg(::getgid());
        QCOMPARE(fixture.command(u"echo $(id -u) $(id -g); touch a; stat -c '%u %g' a"_s),
                 QString(ids + ids));
    }

    void theModelIsToldHowToRenameAFolder()
    {
        DraftFixture fixture;
        fixture.scratch.write(u"old/a.txt"_s, "a\n");
        const ToolResult result = fixture.run(bashCall(u"perl -e 'rename(q(old), q(new)) or die $!'"_s));
        VERIFY_CONTAINS(result.text, u"`mv` copies it instead"_s);
        fixture.command(u"mv old new"_s);
        QVERIFY(fixture.applyAll());
        QCOMPARE(fixture.scratch.shell(u"find . -mindepth 1"_s), u"./new\n./new/a.txt\n"_s);
    }

    void gitIsReadOnlyAndSeesTheDraft()
    {
        DraftFixture fixture;
        fixture.scratch.shell(u"echo a > a; git init -q; git add a; git commit -qm a"_s);
        VERIFY_CONTAINS(fixture.command(u"echo b >> a; git diff"_s), u"+b"_s);
        VERIFY_CONTAINS(fixture.run(bashCall(u"git add a"_s)).text, u"Read-only file system"_s);
        const FileChange hook(fixture.scratch.path(u".git/hooks/x"_s), FileState(), FileState::file("x"));
        QVERIFY(!waitFor(
            fixture.checkpoints.run([&](ChangeRecorder &) { return fixture.workspace.apply({hook}); })));
    }

    void aNestedRepositoryIsReadOnlyFromTheFirstCommand()
    {
        DraftFixture fixture;
        fixture.scratch.shell(u"git init -q lib/inner; echo 'touch lib/inner/.git/x 2>&1; true' > go.sh"_s);
        VERIFY_CONTAINS(fixture.command(u"sh go.sh"_s), u"Read-only"_s);
    }

    void aRepositoryMadeInTheDraftIsNotLeftForHooksToUse()
    {
        DraftFixture fixture;
        fixture.command(u"git init -q . && git init -q nested && echo a > nested/a"_s);
        QCOMPARE(fixture.pending(), {u"nested/a"_s});
        QCOMPARE(fixture.command(u"ls -A"_s), u"nested\n"_s);
    }

    void nothingRealCanBeWrittenUnasked()
    {
        DraftFixture fixture;
        const QString added = fixture.scratch.path(u"../outside"_s);
        fixture.setSettings({{u"permissions"_s,
                              QJsonObject{{u"defaultMode"_s, u"draft"_s},
                                          {u"allow"_s, QJsonArray{u"Unsandboxed(touch *)"_s}},
                                          {u"additionalDirectories"_s, QJsonArray{added}}}}});
        QCOMPARE(fixture.checkPermission(writeCall(added + u"/a"_s, u"a"_s)).verdict.outcome,
                 Permission::Ask);
        VERIFY_CONTAINS(fixture.run(bashCall(u"f=../outside/a; touch $f"_s)).text,
                        u"Read-only file system"_s);

        fixture.begin({bashCall(u"touch real"_s, json("{'dangerouslyDisableSandbox': true}"))});
        const ApprovalRequest question = fixture.nextQuestion();
        const auto &request = std::get<CommandRequest>(question.subject);
        QCOMPARE(request.place, Place::Draft);
        QVERIFY(request.rules.isEmpty());
        fixture.decide({.requestId = question.id, .approved = true});
        fixture.finish();
        QVERIFY(fixture.scratch.exists(u"real"_s));
        QCOMPARE(fixture.pending(), QStringList());
    }

    void deniedFilesStayHiddenAndLeaveNoTrace()
    {
        DraftFixture fixture;
        fixture.setRules("{'defaultMode': 'draft', 'deny': ['Read(**/*.key)']}");
        fixture.scratch.write(u"a/old.key"_s, "secret\n");
        fixture.command(u"n=new.k; echo secret > ${n}ey"_s);
        VERIFY_LACKS(fixture.run(bashCall(u"for f in $(find . -name '*.k*'); do cat $f; done"_s)).text,
                     u"secret"_s);
        QCOMPARE(fixture.pending(), {u"new.key"_s});
    }

    void aProjectFolderThatWasReplacedIsNotWritten()
    {
        DraftFixture fixture;
        fixture.command(u"echo a > a"_s);
        fixture.scratch.shell(u"cd ..; mv 'my project' moved; mkdir 'my project'"_s);
        QVERIFY(fixture.run(bashCall(u"echo b > b"_s)).isError);
        fixture.run(writeCall(u"c"_s, u"c"_s));
        QCOMPARE(fixture.scratch.shell(u"ls . ../moved"_s), u".:\n\n../moved:\n"_s);
    }

    void anOverlayThatCannotBeHadNamesTheRemedy()
    {
        ToolFixture fixture;
        const auto overlay =
            fixture.sandbox.mountOverlay({fixture.scratch.root(), fixture.scratch.path(u"data/draft"_s)});
        VERIFY_CONTAINS(overlay.error().message, u"XDG_DATA_HOME"_s);
    }
};

SYSTOLE_TEST(DraftViewTest)

} // namespace

#include "DraftViewTest.moc"
