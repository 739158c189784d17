#include "core/settings/Keychain.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QDirIterator>
#include <QProcess>

using namespace systole;
using namespace systole::testing;

namespace {

constexpr auto insideSession = "SYSTOLE_TEST_IN_KEYCHAIN_SESSION";

class KeychainTest : public QObject
{
    Q_OBJECT

private slots:
    void aKeyIsKeptInARealSecretService()
    {
        if (qEnvironmentVariableIsSet(insideSession))
            storeAndRead();
        else
            runAgainInsideASession();
    }

    void withoutAKeychainNothingIsStored()
    {
        const auto stored = waitFor(keychain::write(keychain::entryName(m_server), m_key));
        QCOMPARE(stored.error().kind, ErrorKind::Unavailable);
        QVERIFY(!waitFor(keychain::read(keychain::entryName(m_server))));
        QVERIFY(!isInAnyFile());
    }

private:
    void runAgainInsideASession()
    {
        const Scratch scratch;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(QLatin1StringView(insideSession), u"1"_s);
        environment.insert(u"HOME"_s, scratch.locations().home);
        environment.insert(u"XDG_RUNTIME_DIR"_s, scratch.locations().home);
        QProcess session;
        session.setProcessEnvironment(environment);
        session.setProcessChannelMode(QProcess::MergedChannels);
        session.start(
            u"dbus-run-session"_s,
            {u"--"_s, u"sh"_s, u"-c"_s,
             uR"(printf pw | gnome-keyring-daemon --unlock --components=secrets >/dev/null && exec "$@")"_s,
             u"sh"_s, QCoreApplication::applicationFilePath(), u"KeychainTest"_s,
             QLatin1StringView(QTest::currentTestFunction())});
        QVERIFY(session.waitForFinished(4 * waitTimeoutMs));
        VERIFY_CONTAINS(QString::fromUtf8(session.readAll()), u"3 passed, 0 failed"_s);
    }

    void storeAndRead()
    {
        QCOMPARE(waitFor(keychain::read(keychain::entryName(m_server))).error().kind, ErrorKind::NotFound);
        QVERIFY(waitFor(keychain::write(keychain::entryName(m_server), m_key)));
        QCOMPARE(
            waitFor(keychain::read(keychain::entryName({.baseUrl = QUrl(u"https://api.example.test/v1/"_s)})))
                .value(),
            m_key);
        QVERIFY(!waitFor(
            keychain::read(keychain::entryName({.baseUrl = QUrl(u"https://other.example.test"_s)}))));
        QCOMPARE(keychain::entryName(m_server), u"https://api.example.test"_s);

        const Provider second{.name = u"second account"_s, .baseUrl = m_server.baseUrl};
        QVERIFY(!waitFor(keychain::read(keychain::entryName(second))));
        QVERIFY(waitFor(keychain::write(keychain::entryName(second), u"another"_s)));
        keychain::remove(keychain::entryName(m_server));
        QVERIFY(!waitFor(keychain::read(keychain::entryName(m_server))));
        QCOMPARE(waitFor(keychain::read(keychain::entryName(second))).value(), u"another"_s);
        QVERIFY(!isInAnyFile());
    }

    bool isInAnyFile() const
    {
        for (QDirIterator files(QDir::homePath(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            if (QFile file(files.next());
                file.open(QIODevice::ReadOnly) && file.readAll().contains(m_key.toUtf8()))
                return true;
        }
        return false;
    }

    const Provider m_server{.baseUrl = QUrl(u"https://api.example.test"_s)};
    const QString m_key = u"sk-ant-kept-in-the-keychain"_s;
};

SYSTOLE_TEST(KeychainTest)

} // namespace

#include "KeychainTest.moc"
