#include "core/checkpoints/SnapshotStore.h"
#include "core/platform/Files.h"
#include "tests/support/RandomFiles.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

struct SnapshotFixture {
    /// Runs `script` and takes the first checkpoint.
    explicit SnapshotFixture(const QString &script)
    {
        // git distrusts a file that is no older than its index.
        scratch.shell(script + u"; [ ! -f .git/index ] || touch -d tomorrow .git/index"_s);
        store.scan(false);
    }

    /// Runs `script`, and returns the old bytes of each file that the next scan reports.
    QMap<QString, QByteArray> changedBy(const QString &script)
    {
        scratch.shell(script);
        QMap<QString, QByteArray> files;
        for (const StoredChange &change : store.scan(true).changes) {
            if (change.before.kind == FileState::Kind::File)
                files.insert(change.path.sliced(scratch.root().size() + 1),
                             store.blobs().get(change.before).value_or(FileState::file("lost")).bytes);
        }
        return files;
    }

    qsizetype copies() const
    {
        return namesInFolder(SnapshotStore::folderFor(scratch.root(), snapshots) + u"/blobs"_s).size();
    }

    Scratch scratch;
    QString snapshots = scratch.locations().snapshots();
    SnapshotStore store{scratch.root(), snapshots, {}};
};

using Files = QMap<QString, QByteArray>;

QString describe(const SnapshotNode &node, const QString &path = {})
{
    const StoredState state = node.state();
    QString text =
        u"%1 %2 %3 %4\n"_s.arg(path, fileKindNames.name(state.kind), state.blob).arg(state.mode.value_or(0));
    for (const auto &[name, child] : node.children.asKeyValueRange())
        text += describe(child, path + u'/' + QString::fromStdString(name));
    return text;
}

class SnapshotTest : public QObject
{
    Q_OBJECT

private slots:
    void watchingFindsWhatAFullScanFinds()
    {
        QRandomGenerator random(7);
        SnapshotFixture fixture(u"echo b > .gitignore"_s);
        const Scratch &scratch = fixture.scratch;
        const QString session = scratch.path(u"../outside"_s);
        for (int round = 0; round < 60; ++round) {
            const QString script = randomFileCommand(random) + u"; "_s + randomFileCommand(random) + u"; "_s
                + (round % 10 == 5 ? u"mv d ../outside/d; echo 1 >> ../outside/d/a; mv ../outside/d d"_s
                                   : u":"_s);
            scratch.shell(u"{ %1; } 2>/dev/null; true"_s.arg(script));
            fixture.store.scan(round % 2 == 0);
            SnapshotStore fresh(scratch.root(), scratch.path(u"../home/%1"_s.arg(round)), {});
            fresh.scan(false);
            const QString expected = describe(fresh.checkpoint()->tree);
            QCOMPARE(describe(fixture.store.checkpoint()->tree), expected);

            fixture.store.saveTo(session);
            QCOMPARE(describe(SnapshotStore::loadSaved(scratch.root(), fixture.snapshots, session)->tree),
                     expected);
        }
    }

    void aChangeAfterTheKernelDroppedEventsIsFound()
    {
        SnapshotFixture fixture(u"mkdir noisy quiet; echo old > quiet/a"_s);
        const int limit = readRegularFile(u"/proc/sys/fs/inotify/max_queued_events"_s, 32)->trimmed().toInt();
        if (limit > 200'000)
            QSKIP("The kernel's queue is too long to fill.");
        QCOMPARE(fixture.changedBy(
                     u"for ((n = 0; n < %1; n++)); do : > noisy/x; done; echo new > quiet/a"_s.arg(limit)),
                 (Files{{u"quiet/a"_s, "old\n"}}));
    }

    void aWriteThroughAnotherNameIsFound()
    {
        SnapshotFixture fixture(u"mkdir d; echo 1 > a; echo 2 > d/b; ln a ../outside/a"_s);
        QCOMPARE(fixture.changedBy(u"echo new > ../outside/a"_s), (Files{{u"a"_s, "1\n"}}));
        QCOMPARE(fixture.changedBy(u"ln d/b c; echo new > c"_s), (Files{{u"d/b"_s, "2\n"}}));

        SnapshotFixture ignoring(u"git init -q; echo /local > .gitignore; mkdir local; echo 1 > a"_s);
        QCOMPARE(ignoring.changedBy(u"ln a local/a; echo new > local/a"_s), (Files{{u"a"_s, "1\n"}}));
    }

    void theBytesOfCleanFilesComeFromGit_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<int>("copies");
        QTest::newRow("loose") << ":" << ":" << 0;
        QTest::newRow("packed") << ":" << "git commit -qm a; git gc -q" << 0;
        QTest::newRow("index version 4") << ":" << "git update-index --index-version 4" << 0;
        QTest::newRow("extended flags") << ":" << "git update-index --skip-worktree d/crlf" << 0;
        QTest::newRow("touched") << ":" << "touch d/*" << 0;
        QTest::newRow("split index") << ":" << "git update-index --split-index" << 3;
        QTest::newRow("autocrlf") << "git config core.autocrlf input" << ":" << 2;
        QTest::newRow("attribute") << "echo '* text=auto' > .git/info/attributes" << ":" << 2;
        QTest::newRow("filter that keeps the size")
            << "echo 'lf filter=up' > .git/info/attributes; git config filter.up.clean 'tr a-z A-Z'" << ":"
            << 1;
        // An index from the future vouches for every file.
        QTest::newRow("autocrlf that is gone")
            << "git config core.autocrlf input"
            << "git config --unset core.autocrlf; touch -d tomorrow .git/index" << 2;
        QTest::newRow("filter that is gone")
            << "echo 'lf filter=lfs' > .git/info/attributes; git config filter.lfs.clean sha1sum"
            << "rm .git/info/attributes; touch -d tomorrow .git/index" << 1;
        QTest::newRow("filter that kept the size")
            << "echo 'lf filter=up' > .git/info/attributes; git config filter.up.clean 'tr a-z A-Z'"
            << "rm .git/info/attributes; touch -d tomorrow .git/index" << 1;
        QTest::newRow("SHA-256") << "rm -r .git; git init -q --object-format=sha256" << ":" << 3;
    }

    void theBytesOfCleanFilesComeFromGit()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        SnapshotFixture fixture(
            uR"(git init -q; mkdir d; printf 'a\nb\n' > d/lf; printf 'c\r\nd\r\n' > d/crlf; )"
            R"(printf 'e\r\nf\n' > d/mixed; %1; git add -A 2>/dev/null; %2)"_s.arg(before, after));
        QTEST(int(fixture.copies()), "copies");
        QCOMPARE(fixture.changedBy(u"rm -r d"_s),
                 (Files{{u"d/lf"_s, "a\nb\n"}, {u"d/crlf"_s, "c\r\nd\r\n"}, {u"d/mixed"_s, "e\r\nf\n"}}));
    }

    void aFileIsCopiedOnceGitMayPruneIt()
    {
        SnapshotFixture fixture(u"git init -q; echo old > a; git add a"_s);
        fixture.scratch.shell(u"git rm -qf --cached a; git gc -q --prune=now"_s);
        fixture.store.scan(false);
        QCOMPARE(fixture.changedBy(u"rm a"_s), (Files{{u"a"_s, "old\n"}}));
    }

    void securedBytesOutlastTheRepository()
    {
        SnapshotFixture fixture(
            u"git init -q; echo 1 > a; git add a; git commit -qm a; git gc -q; echo 2 > b; "
            "echo 3 > c; git add b c"_s);
        fixture.store.secureGitObjects();
        fixture.store.scan(false);
        QCOMPARE(fixture.changedBy(u"rm -rf .git a b"_s), (Files{{u"a"_s, "1\n"}, {u"b"_s, "2\n"}}));
        QCOMPARE(fixture.changedBy(u"rm c"_s), (Files{{u"c"_s, "3\n"}}));
    }

    void aChangedIgnoreRuleTakesEffect()
    {
        const Scratch scratch;
        scratch.shell(u"git init -q; mkdir d; git config core.excludesFile ../outside/ignore"_s);
        for (const QString &file :
             {u".gitignore"_s, u"d/.gitignore"_s, u".git/info/exclude"_s, u"../outside/ignore"_s}) {
            for (const bool isIgnored : {true, false}) {
                scratch.write(file, isIgnored ? "a\n" : "b\n");
                QCOMPARE(IgnoreRules(scratch.root()).ignores(scratch.path(u"d/a"_s), false), isIgnored);
            }
        }
    }
};

SYSTOLE_TEST(SnapshotTest)

} // namespace

#include "SnapshotTest.moc"
