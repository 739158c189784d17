#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/desktop/SessionBus.h"

#include <QDBusMessage>
#include <QDBusVirtualObject>
#include <QProcess>

using namespace systole;
using namespace systole::testing;

namespace {

/// Runs a private D-Bus bus, with a notification server and a settings portal that prefers a dark theme.
class Desktop : public QDBusVirtualObject
{
public:
    Desktop()
    {
        const QString address = qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS");
        const QString config = m_scratch.write(
            u"bus.conf"_s,
            "<busconfig><listen>" + address.toUtf8()
                + R"(</listen><policy context="default"><allow own="*"/><allow send_destination="*"/>)"
                  R"(<allow receive_sender="*"/></policy></busconfig>)");
        m_daemon.start(u"dbus-daemon"_s, {u"--nofork"_s, u"--print-address"_s, u"--config-file="_s + config});
        waitUntil([this] { return m_daemon.canReadLine(); });
        m_bus.emplace();
        waitUntil([this] { return m_bus->connection().isConnected(); });
        m_bus->connection().registerVirtualObject(u"/org/freedesktop"_s, this, QDBusConnection::SubPath);
        m_bus->connection().registerService(u"org.freedesktop.Notifications"_s);
        m_bus->connection().registerService(u"org.freedesktop.portal.Desktop"_s);
    }

    ~Desktop() override
    {
        m_bus.reset();
        m_daemon.terminate();
        m_daemon.waitForFinished();
    }

    QString introspect(const QString &) const override { return {}; }

    bool handleMessage(const QDBusMessage &message, const QDBusConnection &connection) override
    {
        calls[message.member()].append(message.arguments());
        const QVariant dark = QVariant::fromValue(QDBusVariant(QVariant::fromValue(QDBusVariant(1U))));
        return connection.send(
            message.createReply(message.member() == u"Read" ? dark : QVariant(notificationId)));
    }

    void announce(const QString &path, const QString &interface, const QString &name,
                  const QVariantList &arguments)
    {
        QDBusMessage message = QDBusMessage::createSignal(path, interface, name);
        message.setArguments(arguments);
        m_bus->connection().send(message);
    }

    static constexpr uint notificationId = 7;
    QHash<QString, QList<QVariantList>> calls;

private:
    Scratch m_scratch;
    QProcess m_daemon;
    std::optional<SessionBus> m_bus;
};

bool isDark()
{
    return colour(&Theme::bg).lightness() < 128;
}

class DesktopTest : public QObject
{
    Q_OBJECT

private slots:
    void theThemeFollowsTheDesktopUntilOneIsChosen()
    {
        Desktop desktop;
        WindowFixture fixture;
        waitUntil(isDark);
        desktop.announce(
            u"/org/freedesktop/portal/desktop"_s, u"org.freedesktop.portal.Settings"_s, u"SettingChanged"_s,
            {u"org.freedesktop.appearance"_s, u"color-scheme"_s, QVariant::fromValue(QDBusVariant(0U))});
        waitUntil([] { return !isDark(); });
        fixture.choose(u"Dark Theme"_s);
        QVERIFY(isDark());
    }

    void onlyASessionOutOfSightNotifiesAndAClickShowsIt()
    {
        Desktop desktop;
        WindowFixture fixture;
        waitUntil(isDark);
        fixture.converse(u"In <view>"_s, u"Done."_s);
        fixture.server.add({.body = sse({{realBashCall(u"deploy --token hunter2"_s)}}), .holdAt = 0});
        fixture.send(u"Go on"_s);
        waitUntil([&fixture] { return fixture.server.requests().size() == 2; });
        fixture.click(u"newSession"_s);
        waitUntil([&fixture] { return fixture.chatText().isEmpty(); });
        fixture.server.release();

        waitUntil([&desktop] { return desktop.calls.contains(u"Notify"_s); });
        QCOMPARE(desktop.calls[u"Notify"_s].first().mid(3, 2),
                 QVariantList({u"In <view> · my project"_s, u"A command waits for you"_s}));
        desktop.announce(u"/org/freedesktop/Notifications"_s, u"org.freedesktop.Notifications"_s,
                         u"ActionInvoked"_s, {Desktop::notificationId, u"default"_s});
        fixture.waitForChat(u"Go on"_s);
        waitUntil([&desktop] { return desktop.calls.contains(u"CloseNotification"_s); });
    }
};

SYSTOLE_TEST(DesktopTest)

} // namespace

#include "DesktopTest.moc"
