#include "core/git/IgnoreRules.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"

#include <QDir>
#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

class GitTest : public QObject
{
    Q_OBJECT

private slots:
    void everyKindOfRepositoryIsRead_data()
    {
        QTest::addColumn<QString>("make");
        const QString commit = u"git add -A; git commit -qm one; "_s;
        QTest::newRow("SHA-256") << QString(u"git init -q --object-format=sha256; "_s + commit);
        QTest::newRow("split index") << QString(u"git init -q; "_s + commit
                                                + u"git update-index --split-index"_s);
        QTest::newRow("sparse") << QString(u"git init -q; "_s + commit
                                           + u"git sparse-checkout set --sparse-index hooks"_s);
    }

    void everyKindOfRepositoryIsRead()
    {
        QFETCH(const QString, make);
        Program program;
        program.scratch.shell(u"mkdir hooks other; touch a hooks/run other/b; %1\n"
                              "git config core.hooksPath hooks; echo two > a"_s.arg(make));
        program.ask(u"Go"_s, {bashCall(u"git status --short"_s), bashCall(u"sh -c 'cp a hooks/$0' run"_s)},
                    {u"--allowedTools=Bash"_s});
        VERIFY_CONTAINS(program.sent(), u"Uncommitted when this session began:\\n M a\\n<"_s);
        QCOMPARE(program.results().first(), u" M a\n"_s);
        QCOMPARE(program.scratch.read(u"hooks/run"_s), "");
    }

    void aRepositorysConfigurationStartsNothing()
    {
        Program program;
        program.scratch.shell(
            u"git init -q; echo 1 > a; echo 1 > hidden; echo '* filter=x=y' > .gitattributes; git add -A; "
            u"git commit -qm one; "
            "ran='touch ../outside/ran #'; git config core.fsmonitor \"$ran\"; git config core.pager "
            "\"$ran\"; "
            "git config filter.x=y.clean \"$ran\"; git config filter.x=y.required true; "
            "echo \"$ran\" > .git/hooks/post-index-change; chmod +x .git/hooks/*; echo 2 > a; touch hidden"_s);
        program.ask(u"Go"_s, {call(u"Glob"_s, json("{'pattern': '*'}")), bashCall(u"mkdir b"_s)},
                    {u"--allowedTools=Bash"_s, u"--disallowedTools=Read(hidden)"_s});
        VERIFY_CONTAINS(program.sent(), u"\\n M a"_s);
        QVERIFY(program.scratch.exists(u"b"_s));
        QVERIFY(!program.scratch.exists(u"../outside/ran"_s));
    }

    void aRepositoryThatGitCannotReadIsNamedAndGuarded()
    {
        Program program;
        program.scratch.shell(
            u"git init -q; git config core.repositoryFormatVersion 1; git config extensions.future 1"_s);
        program.ask(u"Go"_s, {bashCall(u"seq 3 | xargs touch"_s), writeCall(u"b"_s, u"x"_s)},
                    {u"--permission-mode=acceptEdits"_s, u"--allowedTools=Bash"_s});
        VERIFY_CONTAINS(program.errors, u"git cannot read this repository"_s);
        VERIFY_CONTAINS(program.sent(), u"git cannot read the project's repository"_s);
        QCOMPARE(program.scratch.shell(u"ls"_s), QString());
    }

    void statusAndDiffWorkWithLfs()
    {
        Program program;
        program.scratch.shell(
            u"export HOME=$PWD/../home; git init -q; git lfs install; git lfs track '*.png'; "
            "echo one > a.png; git add -A; git commit -qm one; echo two > a.png"_s);
        program.ask(u"Go"_s, {bashCall(u"git status --short"_s), bashCall(u"git diff --stat"_s)});
        QCOMPARE(program.results().first(), u" M a.png\n"_s);
        VERIFY_CONTAINS(program.results().last(), u"1 file changed"_s);
    }

    void searchDraftsAndCheckpointsIgnoreWhatGitIgnores()
    {
        const QStringList patterns = u"*.o !*.o a a/ /a !a a/* !a/b/ b !b/x.o **/b/* !x x* *"_s.split(u' ');
        const QStringList files = u"x x.o a/x a/x.o a/b/x a/b/x.o b/x b/x.o b/a/x :c"_s.split(u' ');
        QRandomGenerator random(7);
        const auto pick = [&random](const QStringList &list) {
            return list[random.bounded(int(list.size()))];
        };
        for (int round = 0; round < 8; ++round) {
            Program program;
            const Scratch &scratch = program.scratch;
            for (const QString &name : files)
                scratch.write(name, "x");
            for (const QString &name : {u".gitignore"_s, u"a/.gitignore"_s})
                scratch.write(
                    name, QStringList{pick(patterns), pick(patterns), pick(patterns)}.join(u"\r\n").toUtf8());
            const QStringList listed =
                scratch
                    .shell(u"git init -q; git add -f ./%1; git ls-files -co --exclude-standard"_s.arg(
                        pick(files)))
                    .split(u'\n');
            program.ask(u"Go"_s, {call(u"Glob"_s, json("{'pattern': '*'}"))});

            IgnoreRules onDisk(scratch.root());
            IgnoreRules throughReader(scratch.root(), [&](const QString &path) {
                return scratch.read(QDir(scratch.root()).relativeFilePath(path));
            });
            for (const QString &name : files) {
                QCOMPARE(onDisk.ignores(scratch.path(name), false), !listed.contains(name));
                QCOMPARE(throughReader.ignores(scratch.path(name), false), !listed.contains(name));
                QCOMPARE(program.results().first().split(u'\n').count(name), listed.count(name));
            }
        }
    }
};

SYSTOLE_TEST(GitTest)

} // namespace

#include "GitTest.moc"
