#include "core/workspace/DiskWorkspace.h"
#include "core/git/GitState.h"
#include "core/platform/Files.h"
#include "core/workspace/Selection.h"
#include "core/workspace/UndoJournal.h"
#include "tests/support/FullDisk.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QProcess>

#include <sys/stat.h>

using namespace systole;
using namespace systole::testing;

namespace {

struct Fixture {
    Scratch scratch;
    QString journals = scratch.locations().undoJournals();
    DiskWorkspace workspace{scratch.root(), journals};

    FileChange change(const QString &name, const QByteArray &content) const
    {
        const auto base = workspace.readText(scratch.path(name)).value();
        return {scratch.path(name), base, base.value_or(TextFile()).withContent(content)};
    }

    bool git(const QStringList &arguments) const
    {
        return QProcess::execute(u"git"_s,
                                 QStringList{u"-C"_s, scratch.root(), u"-c"_s, u"user.name=t"_s, u"-c"_s,
                                             u"user.email=t@t"_s}
                                     + arguments)
            == 0;
    }
};

class DiskWorkspaceTest : public QObject
{
    Q_OBJECT

private slots:
    void aFileKeepsItsModeAndItsOtherNames()
    {
        Fixture f;
        const QByteArray path = QFile::encodeName(f.scratch.write(u"a.sh"_s, "a longer first text\n"));
        QCOMPARE(::chmod(path.constData(), 0751), 0);
        QCOMPARE(::link(path.constData(), QFile::encodeName(f.scratch.path(u"b.sh"_s)).constData()), 0);

        QVERIFY(f.workspace.apply({f.change(u"a.sh"_s, "two\n"), f.change(u"new/deep/c"_s, {})}));

        struct stat status = {};
        QCOMPARE(::stat(path.constData(), &status), 0);
        QCOMPARE(status.st_mode & 0777, 0751U);
        QCOMPARE(f.scratch.read(u"b.sh"_s), "two\n");
        QVERIFY(f.scratch.exists(u"new/deep/c"_s));
        QVERIFY(QDir(f.journals).isEmpty());
        QVERIFY(!f.workspace.apply({f.change(u"a.sh"_s, "one name\n"), f.change(u"b.sh"_s, "the other\n")}));
    }

    void aFailedWriteTakesBackTheOthers()
    {
        Fixture f;
        f.scratch.write(u"a"_s, "old\n");
        // The second change makes a folder where the third wants its file.
        QVERIFY(
            !f.workspace.apply({f.change(u"a"_s, "new\n"), f.change(u"d/e"_s, "x"), f.change(u"d"_s, "x")}));
        QCOMPARE(f.scratch.read(u"a"_s), "old\n");
        QVERIFY(!f.scratch.exists(u"d"_s));
    }

    void nothingIsWrittenWithoutAJournal()
    {
        Fixture f;
        f.scratch.write(u"a"_s, "old\n");
        std::optional<FullDisk> full(1 << 16);
        const auto applied = f.workspace.apply({f.change(u"a"_s, QByteArray(1 << 17, 'x'))});
        full.reset();
        QVERIFY(!applied);
        QCOMPARE(f.scratch.read(u"a"_s), "old\n");
    }

    void whatTheUserSavedMeanwhileIsMergedOrKept()
    {
        Fixture f;
        f.scratch.write(u"a"_s, "1\n2\n3\n4\n5\n");
        const ChangeSet changes{f.change(u"b"_s, "new\n"), f.change(u"a"_s, "one\n2\n3\n4\n5\n")};

        f.scratch.write(u"a"_s, "mine\n2\n3\n4\n5\n");
        QCOMPARE(acceptedChanges(f.workspace, changes, {{true}, {true}}).error().kind, ErrorKind::Conflict);

        f.scratch.write(u"a"_s, "1\n2\n3\n4\nmine\n");
        QCOMPARE(f.workspace.apply(changes).error().kind, ErrorKind::Conflict);
        QVERIFY(!f.scratch.exists(u"b"_s));
        QVERIFY(f.workspace.apply(acceptedChanges(f.workspace, changes, {{true}, {true}}).value()));
        QCOMPARE(f.scratch.read(u"a"_s), "one\n2\n3\n4\nmine\n");
    }

    void aLinkPutInThePathAfterTheDecisionIsRefused()
    {
        Fixture f;
        const FileChange change = f.change(u"sub/a"_s, "x");
        QVERIFY(QFile::link(f.scratch.path(u"../outside"_s), f.scratch.path(u"sub"_s)));
        QVERIFY(!f.workspace.apply({change}));
        QVERIFY(!f.scratch.exists(u"../outside/a"_s));
    }

    void recoveryTakesBackAHalfAppliedChange()
    {
        Fixture f;
        QList<FileWrite> writes;
        for (const QString &name : {u"done"_s, u"torn"_s, u"edited"_s, u"untouched"_s})
            writes.append({f.scratch.write(name, "the old text\n"), FileState::file("the old text\n"),
                           FileState::file("NEW TEXT, AND LONGER\n")});
        writes.append({f.scratch.path(u"new/file"_s), {}, FileState::file("x"), {f.scratch.path(u"new"_s)}});
        QVERIFY(UndoJournal::lock(f.journals)->record(writes));
        f.scratch.write(u"done"_s, "NEW TEXT, AND LONGER\n");
        f.scratch.write(u"torn"_s, "NEW old text\n");
        f.scratch.write(u"edited"_s, "NEW TEXT, AND LONGER\nand mine\n");
        f.scratch.write(u"new/file"_s, "x");

        VERIFY_CONTAINS(UndoJournal::recover(f.journals).join(u' '),
                        u"left alone: "_s + f.scratch.path(u"edited"_s));
        QCOMPARE(f.scratch.read(u"done"_s), "the old text\n");
        QCOMPARE(f.scratch.read(u"torn"_s), "the old text\n");
        QCOMPARE(f.scratch.read(u"edited"_s), "NEW TEXT, AND LONGER\nand mine\n");
        QVERIFY(!f.scratch.exists(u"new"_s));
        QCOMPARE(UndoJournal::recover(f.journals), QStringList());
    }

    void recoveryFinishesAnUndoThatWasCutShort()
    {
        const QByteArrayList versions{"the old text\n", "NEW\n", "NEW TEXT, AND LONGER\n"};
        Fixture f;
        for (const auto &[before, after] :
             {std::pair(versions[0], versions[1]), std::pair(versions[0], versions[2])}) {
            for (qsizetype written = 0; written <= after.size(); written += 2) {
                for (qsizetype undone = 0; undone <= before.size(); undone += 3) {
                    QByteArray torn = written == after.size()
                        ? after
                        : QByteArray(before).replace(0, written, after.first(written));
                    const FileWrite write{
                        f.scratch.write(u"a"_s, torn.replace(0, undone, before.first(undone))),
                        FileState::file(before), FileState::file(after)};
                    QVERIFY(write.undo());
                    QCOMPARE(f.scratch.read(u"a"_s), before);
                }
            }
        }
    }

    void aSaveThatFindsNoRoomLeavesTheOldFile()
    {
        const Fixture f;
        const QString path = f.scratch.write(u"settings"_s, "old");
        const FullDisk disk(10);
        QVERIFY(!saveFile(path, QByteArray(100, 'x')));
        QCOMPARE(f.scratch.read(u"settings"_s), "old");
    }

    void aMovedProjectIsNotMadeAnew()
    {
        Fixture f;
        const FileChange change = f.change(u"sub/a"_s, "x");
        QVERIFY(QDir().rename(f.scratch.root(), f.scratch.path(u"../moved"_s)));
        QVERIFY(!f.workspace.apply({change}));
        QVERIFY(
            !DiskWorkspace(f.scratch.path(u"../moved"_s), f.journals, {f.scratch.root()}).apply({change}));
        QVERIFY(!f.scratch.exists({}));
    }

    void recoveryKeepsAChangeThatWasComplete()
    {
        Fixture f;
        QVERIFY(
            UndoJournal::lock(f.journals)
                ->record({{f.scratch.write(u"a"_s, "new"), FileState::file("old"), FileState::file("new")}}));
        QCOMPARE(UndoJournal::recover(f.journals), QStringList());
        QCOMPARE(f.scratch.read(u"a"_s), "new");
    }

    void pathsAreResolvedAsTheKernelWould()
    {
        const Fixture f;
        QVERIFY(QFile::link(u"../outside"_s, f.scratch.path(u"door"_s)));
        QVERIFY(QFile::link(f.scratch.path(u"../outside/absent"_s), f.scratch.path(u"dangling"_s)));
        QVERIFY(QFile::link(u"loop"_s, f.scratch.path(u"loop"_s)));
        const auto resolve = [&f](const QString &path) {
            return f.workspace.resolve(f.workspace.absolute(path));
        };

        QCOMPARE(resolve(u"door/new/a"_s).value(), f.scratch.path(u"../outside/new/a"_s));
        QCOMPARE(resolve(u"door/../home"_s).value(), f.scratch.path(u"../home"_s));
        QCOMPARE(resolve(u"absent/../door/a"_s).value(), f.scratch.path(u"../outside/a"_s));
        QCOMPARE(resolve(u"dangling"_s).value(), f.scratch.path(u"../outside/absent"_s));
        QCOMPARE(resolve(u"/../.."_s).value(), u"/"_s);
        QVERIFY(!resolve(u"loop"_s));
    }

    void gitStateIsReadWithoutRunningAnything()
    {
        const Fixture f;
        QVERIFY(!readGitState(f.scratch.root()));
        f.scratch.write(u"a"_s, "1");
        QVERIFY(f.git({u"init"_s, u"-qb"_s, u"fix/retry"_s}));
        QCOMPARE(readGitState(f.scratch.root())->branch, u"fix/retry"_s);
        QVERIFY(f.git({u"add"_s, u"."_s}) && f.git({u"commit"_s, u"-qm"_s, u"First"_s}));
        QVERIFY(f.git({u"config"_s, u"core.fsmonitor"_s, u"touch ran #"_s}));
        f.scratch.write(u"a"_s, "22");
        f.scratch.write(u"b c"_s, "1");

        QVERIFY(readGitState(f.scratch.root())->recentCommits.value(0).endsWith(u" First"));
        QCOMPARE(waitFor(readGitChanges(GitRepository::find(f.scratch.root()).value(), this)).value(),
                 QStringList({u" M a"_s, u"?? b c"_s}));
        QVERIFY(!f.scratch.exists(u"ran"_s));
    }
};

SYSTOLE_TEST(DiskWorkspaceTest)

} // namespace

#include "DiskWorkspaceTest.moc"
