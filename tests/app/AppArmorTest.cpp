#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

using namespace systole::testing;

namespace {

/// A clone of the packaging scripts on a stand-in for Ubuntu. The scripts run in a mount namespace, in which
/// /etc and the kernel's settings are scratch folders. The build, Systole, sudo and AppArmor's parser are
/// stand-ins.
class UbuntuClone
{
public:
    explicit UbuntuClone(const QString &name = u"my clone"_s)
        : bin(scratch.path(name + u"/build/release/bin"_s))
        , m_name(name)
    {
        scratch.write(u"kernel/apparmor_restrict_unprivileged_userns"_s, "1\n");
        scratch.write(u"bin/sudo"_s, "#!/bin/sh\nexec \"$@\"\n");
        scratch.write(u"bin/apparmor_parser"_s, "#!/bin/sh\necho \"$1\" >> parsed\n[ ! -e reject ]\n");
        scratch.write(name + u"/packaging/setup"_s, "#!/bin/sh\n");
        scratch.write(name + u"/build/release/bin/systole"_s, "#!/bin/sh\necho started\n");
        scratch.shell(u"mkdir -p etc/apparmor.d; cp '%1/packaging/run' '%2/packaging'; "
                      "cp '%1/packaging/systole-apparmor' '%3'; chmod +x bin/* '%2'/packaging/* '%3'/*"_s.arg(
                          QStringLiteral(SYSTOLE_SOURCE_DIR), name, bin));
    }

    /// Runs `command` with $clone and $bin set, and returns all that it printed.
    QString run(const QByteArray &command) const
    {
        scratch.write(u"command"_s,
                      "mount --bind etc /etc; mount --bind kernel /proc/sys/kernel\n" + command);
        return scratch.shell(
            u"PATH=$PWD/bin:$PATH clone='%1' bin='%2' unshare -Urm sh command 2>&1; true"_s.arg(m_name, bin));
    }

    /// Runs packaging/run at a terminal, and types `answer`.
    QString runAtTerminal(const QByteArray &answer) const
    {
        return run("echo " + answer + " | script -qc '\"$clone/packaging/run\"' /dev/null");
    }

    QString profiles() const { return scratch.shell(u"find etc/apparmor.d -type f -exec cat {} +"_s); }

    const Scratch scratch;
    const QString bin;

private:
    QString m_name;
};

class AppArmorTest : public QObject
{
    Q_OBJECT

private slots:
    void anAcceptedOfferPermitsOnlyTheSandbox()
    {
        const UbuntuClone clone;
        VERIFY_CONTAINS(clone.runAtTerminal("y"), u"started"_s);
        VERIFY_CONTAINS(clone.profiles(),
                        u"\"%1/systole-sandbox\" flags=(unconfined) {\n  userns,\n}"_s.arg(clone.bin));
        VERIFY_LACKS(clone.runAtTerminal("y"), u"[y/N]"_s);

        clone.run("\"$bin/systole-apparmor\" remove");
        QCOMPARE(clone.profiles(), QString());
        QCOMPARE(clone.scratch.read(u"parsed"_s), "--replace\n--remove\n");
    }

    void aDeclinedOfferIsNotRepeated()
    {
        const UbuntuClone clone;
        VERIFY_CONTAINS(clone.runAtTerminal("n"), u"[y/N]"_s);
        const QString again = clone.runAtTerminal("y");
        VERIFY_LACKS(again, u"[y/N]"_s);
        VERIFY_CONTAINS(again, u"started"_s);
        QCOMPARE(clone.profiles(), QString());
    }

    void aScriptIsNotAsked()
    {
        const UbuntuClone clone;
        QCOMPARE(clone.run("echo y | \"$clone/packaging/run\""), u"started\n"_s);
    }

    void withoutTheRestrictionNothingIsOffered()
    {
        const UbuntuClone clone;
        clone.scratch.write(u"kernel/apparmor_restrict_unprivileged_userns"_s, "0\n");
        VERIFY_LACKS(clone.runAtTerminal("y"), u"[y/N]"_s);
        QCOMPARE(clone.profiles(), QString());
    }

    void aRejectedProfileDoesNotStay()
    {
        const UbuntuClone clone;
        clone.scratch.write(u"reject"_s, {});
        VERIFY_CONTAINS(clone.runAtTerminal("y"), u"started"_s);
        QCOMPARE(clone.profiles(), QString());
    }

    void aPathIsNeverReadAsAPattern()
    {
        const UbuntuClone clone(u"a*"_s);
        VERIFY_CONTAINS(clone.runAtTerminal("y"), u"as a pattern"_s);
        QCOMPARE(clone.profiles(), QString());
    }
};

SYSTOLE_TEST(AppArmorTest)

} // namespace

#include "AppArmorTest.moc"
