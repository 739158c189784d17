#include "app/environment/LoginPath.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"

#include <QScopeGuard>

#include <sys/file.h>

using namespace systole;
using namespace systole::testing;

namespace {

class InstalledTest : public QObject
{
    Q_OBJECT

private slots:
    void theManPageAndTheCompletionHaveEveryOption()
    {
        const Scratch scratch;
        const QString build = QCoreApplication::applicationDirPath().section(u'/', 0, -2);
        scratch.shell(u"DESTDIR=$PWD cmake --install '%1' --prefix /usr"_s.arg(build));
        const QString completed = scratch.shell(u"bash -c '. usr/share/bash-completion/completions/systole; "
                                                u"COMP_WORDS=(systole --); COMP_CWORD=1;"
                                                " _systole usr/bin/systole; echo ${COMPREPLY[@]}'"_s);
        const QStringList options = completed.simplified().split(u' ');
        QCOMPARE(options.size(), scratch.shell(u"usr/bin/systole --help"_s).count(u"\n  -"));
        const QString manual = scratch.shell(u"zcat usr/share/man/man1/systole.1.gz"_s).remove(u'\\');
        for (const QString &option : options)
            VERIFY_CONTAINS(manual, option);
        QVERIFY(scratch.exists(u"usr/libexec/systole/systole-highlighter"_s));
        QVERIFY(scratch.exists(u"usr/libexec/systole/systole-sandbox"_s));
        QVERIFY(scratch.exists(u"usr/libexec/systole/systole-askpass"_s));
    }

    void withoutATerminalThePathIsTheLoginShells()
    {
        const Scratch scratch;
        const auto restore = qScopeGuard([path = qgetenv("PATH"), home = qgetenv("HOME")] {
            qputenv("PATH", path);
            qputenv("HOME", home);
            qunsetenv("SHELL");
            qunsetenv("TERM");
        });
        scratch.write(u"../home/.profile"_s, "echo Welcome; . ~/.bashrc");
        scratch.write(u"../home/.bashrc"_s, "case $- in *i*) PATH=/opt/nuts/bin:$PATH ;; esac");
        qputenv("HOME", QFile::encodeName(scratch.locations().home));
        qputenv("SHELL", "/bin/bash");
        qputenv("TERM", "xterm");
        adoptLoginPath().waitForFinished();
        VERIFY_LACKS(qEnvironmentVariable("PATH"), u"nuts"_s);
        qunsetenv("TERM");
        adoptLoginPath().waitForFinished();
        QVERIFY(qgetenv("PATH").startsWith("/opt/nuts/bin:"));
    }

    void theLogTellsWhatHappenedAndNotWhatWasSaid()
    {
        Program run;
        run.scratch.write(u"pecan.txt"_s, "pecan");
        run.scratch.write(u"../home/.local/share/systole/systole.log"_s, QByteArray(1 << 20, '\n'));
        run.server.refuse(500, u"pecan "_s + run.key, "retry-after: 0\r\n");
        QCOMPARE(
            run.ask(u"pecan"_s, {readCall(u"pecan.txt"_s), call(u"pecan"_s, {}), bashCall(u"echo pecan"_s)}),
            0);
        const QString log =
            QString::fromUtf8(run.scratch.read(u"../home/.local/share/systole/systole.log"_s));
        for (const QString &part : {u"HTTP 500"_s, u"call of Read"_s, u"turn ended: completed"_s})
            VERIFY_CONTAINS(log, part);
        QVERIFY(!log.contains(u"pecan") && !log.contains(run.key) && log.size() < 10'000);
    }

    void aFullLogIsLeftToWhoeverIsMovingIt()
    {
        Program run;
        QFile log(
            run.scratch.write(u"../home/.local/share/systole/systole.log"_s, QByteArray(1 << 20, '\n')));
        const QString old = log.fileName() + u".old"_s;
        QVERIFY(log.open(QIODevice::ReadOnly) && ::flock(log.handle(), LOCK_EX) == 0);
        QCOMPARE(run.ask(u"Go"_s), 0);
        QVERIFY(!QFile::exists(old));
        log.close();
        QCOMPARE(run.ask(u"Go"_s), 0);
        QVERIFY(QFileInfo(old).size() > 1 << 20);
    }
};

SYSTOLE_TEST(InstalledTest)

} // namespace

#include "InstalledTest.moc"
