#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/RandomFiles.h"
#include "tests/support/TestMain.h"

#include <QDir>

using namespace systole;
using namespace systole::testing;

namespace {

/// Stores a draft with every kind of change, and injects a fault into one system call of `systole draft`.
class DisturbedApply : public Program
{
public:
    DisturbedApply()
    {
        scratch.shell(u"mkdir gone; seq 9 > longer; seq 99 > shorter; echo x > gone/file; echo x > kind; "
                      "echo x > linked; ln -s longer link"_s);
        before = listingOf(scratch);
        id = draft({bashCall(
            u"seq 5 50 > longer; echo short > shorter; rm -r gone kind link; mkdir -p kind new/deep; "
            "echo y > new/deep/file; echo y > kind/file; echo y > linked; chmod +x linked; "
            "ln -s shorter link"_s)});
        save(u"drafted"_s);
        run({u"draft"_s, u"apply"_s, id});
        after = listingOf(scratch);
    }

    void save(const QString &name) const
    {
        scratch.shell(
            u"chmod -R u+rwX ../home; rm -rf ../%1; mkdir ../%1; cp -a . ../%1/project; cp -a ../home ../outside ../%1"_s
                .arg(name));
    }

    void restore(const QString &name) const
    {
        scratch.shell(u"chmod -R u+rwX ../home; rm -rf ./* ../home ../outside; "
                      "cp -a ../%1/home ../%1/outside ..; cp -a ../%1/project/. ."_s.arg(name));
    }

    /// Injects the fault into the `nth` call of `function`. Returns false if there are fewer calls than that.
    bool runWith(const QString &verb, const QString &function, const QString &fault, int nth) const
    {
        const QString log = scratch.shell(
            u"HOME='%1' strace -o ../log -e trace=%2 -e inject=%2:%3:when=%4 '%5/systole' draft %6 %7 2>/dev/null; cat ../log"_s
                .arg(scratch.locations().home, function, fault, QString::number(nth),
                     QCoreApplication::applicationDirPath(), verb, id));
        return log.count(function + u'(') >= nth;
    }

    /// Returns the files' state if it is neither all old nor all new.
    QString mixture() const
    {
        const QString now = listingOf(scratch);
        return now == before || now == after ? QString() : now;
    }

    QString id;
    QString before;
    QString after;
};

class FaultInjectionTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_apply = std::make_unique<DisturbedApply>(); }
    void cleanupTestCase() { m_apply.reset(); }

    void anApplyLandsWholeOrNotAtAll_data()
    {
        QTest::addColumn<QString>("function");
        QTest::addColumn<QString>("fault");
        for (const char *function :
             {"write", "fsync", "fdatasync", "rename", "ftruncate", "unlink", "mkdir", "symlink"}) {
            for (const char *fault : {"error=ENOSPC", "signal=KILL"})
                QTest::addRow("%s %s", function, fault)
                    << QString::fromLatin1(function) << QString::fromLatin1(fault);
        }
        QTest::newRow("Ctrl+C") << u"fdatasync"_s << u"signal=INT"_s;
    }

    void anApplyLandsWholeOrNotAtAll()
    {
        QFETCH(const QString, function);
        QFETCH(const QString, fault);
        DisturbedApply &apply = *m_apply;
        QVERIFY(apply.before != apply.after);

        for (int nth = 1;; ++nth) {
            apply.restore(u"drafted"_s);
            if (!apply.runWith(u"apply"_s, function, fault, nth)) {
                QVERIFY(nth > 1);
                return;
            }
            if (fault != u"signal=KILL")
                QCOMPARE(apply.mixture(), QString());
            // The draft's work must survive any fault.
            QVERIFY2(apply.run({u"draft"_s, u"apply"_s, apply.id}) == 0, qPrintable(apply.errors));
            QCOMPARE(listingOf(apply.scratch), apply.after);
        }
    }

    void recoveryCanBeKilledToo_data()
    {
        QTest::addColumn<QString>("function");
        for (const char *function : {"write", "fdatasync", "ftruncate", "unlink", "mkdir", "symlink"})
            QTest::newRow(function) << QString::fromLatin1(function);
    }

    void recoveryCanBeKilledToo()
    {
        QFETCH(const QString, function);
        DisturbedApply &apply = *m_apply;
        apply.restore(u"drafted"_s);
        // The last file has its new bytes, followed by the rest of its old ones.
        QVERIFY(apply.runWith(u"apply"_s, u"ftruncate"_s, u"signal=KILL"_s, 5));
        QVERIFY(!apply.mixture().isEmpty());
        apply.save(u"killed"_s);

        for (int nth = 1; nth == 1 || apply.runWith(u"diff"_s, function, u"signal=KILL"_s, nth - 1); ++nth) {
            QCOMPARE(apply.run({u"draft"_s, u"discard"_s, apply.id}), 0);
            QCOMPARE(listingOf(apply.scratch), apply.before);
            apply.restore(u"killed"_s);
        }
    }

private:
    std::unique_ptr<DisturbedApply> m_apply;
};

SYSTOLE_TEST(FaultInjectionTest)

} // namespace

#include "FaultInjectionTest.moc"
