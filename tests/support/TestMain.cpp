#include "tests/support/TestMain.h"

#include <QMap>
#include <QTemporaryDir>

#include <array>
#include <cstdlib>

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace systole::testing {
namespace {

QMap<QString, TestFactory> &factories()
{
    static QMap<QString, TestFactory> registered;
    return registered;
}

/// Root may open every file, which would hide the faults that only other users meet.
void obeyFilePermissions()
{
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
    ::syscall(SYS_capget, &header, sets.data());
    for (const int capability : {CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH}) {
        ::prctl(PR_CAPBSET_DROP, capability);
        sets[0].effective &= ~CAP_TO_MASK(capability);
        sets[0].inheritable &= ~CAP_TO_MASK(capability);
    }
    ::syscall(SYS_capset, &header, sets.data());
}

} // namespace

bool registerTest(const char *name, TestFactory factory)
{
    factories().insert(QString::fromLatin1(name), factory);
    return true;
}

void isolateEnvironment()
{
    // A test that restarts itself inside a keychain session already has an isolated environment.
    if (qEnvironmentVariableIsSet("SYSTOLE_TEST_ISOLATED"))
        return;
    static const QTemporaryDir home;
    const QByteArray path = qgetenv("PATH");
    const QByteArray seeds = qgetenv("SYSTOLE_TEST_SEEDS");
    ::clearenv();
    qputenv("SYSTOLE_TEST_SEEDS", seeds);
    qputenv("SYSTOLE_TEST_ISOLATED", "1");
    qputenv("PATH", path);
    qputenv("LANG", "C.UTF-8");
    qputenv("HOME", QFile::encodeName(home.path()));
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(home.path()));
    qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + QFile::encodeName(home.filePath(u"no-bus"_s)));
    // The default screen is so small that dialogs would take their narrow form.
    QFile screens(home.filePath(u"screens.json"_s));
    if (screens.open(QIODevice::WriteOnly))
        screens.write(
            R"({"screens": [{"name": "main", "width": 1920, "height": 1080, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}]})");
    qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" + QFile::encodeName(screens.fileName()));
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
}

QString problemWithPart(const QString &text, const QString &part, bool wanted)
{
    if (text.contains(part) == wanted)
        return {};
    qWarning().noquote() << "The text ends:" << text.right(1000);
    return (wanted ? u"It lacks: "_s : u"It holds: "_s) + part;
}

int runTests(const QStringList &arguments)
{
    const TestFactory factory = factories().value(arguments.value(1));
    if (!factory) {
        qCritical().noquote() << "Name one of the test classes:" << factories().keys().join(u' ');
        return 2;
    }
    obeyFilePermissions();
    return QTest::qExec(factory().get(), arguments.sliced(1));
}

} // namespace systole::testing
