#include "ui/desktop/Notifier.h"

#include "ui/desktop/SessionBus.h"

#include <QDBusMessage>
#include <QDBusPendingReply>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr auto service = "org.freedesktop.Notifications"_L1;
constexpr auto path = "/org/freedesktop/Notifications"_L1;
constexpr int serversOwnTimeout = -1;

QDBusMessage methodCall(const QString &method, const QVariantList &arguments)
{
    QDBusMessage message = QDBusMessage::createMethodCall(service, path, service, method);
    message.setArguments(arguments);
    return message;
}

/// The server treats the title as plain text but the body as markup, so only the body is escaped.
QDBusMessage notifyCall(uint replaced, const QString &title, const QString &text, const QStringList &actions)
{
    return methodCall(u"Notify"_s,
                      {u"Systole"_s, replaced, QString(), title, text.toHtmlEscaped(), actions, QVariantMap(),
                       serversOwnTimeout});
}

} // namespace

Notifier::Notifier(const SessionBus &bus)
    : m_bus(bus)
{
    connect(&bus, &SessionBus::connected, this, [this] {
        m_bus.connection().connect({}, path, service, u"ActionInvoked"_s, this, SLOT(takeClick(uint)));
    });
}

Notifier::~Notifier()
{
    for (const QString &sessionId : m_shown.keys())
        withdraw(sessionId);
}

void Notifier::notify(const QString &sessionId, const QString &title, const QString &text)
{
    const QDBusMessage message = notifyCall(m_shown[sessionId], title, text, {u"default"_s, tr("Show")});
    connect(new QDBusPendingCallWatcher(m_bus.connection().asyncCall(message), this),
            &QDBusPendingCallWatcher::finished, this, [this, sessionId](QDBusPendingCallWatcher *call) {
                call->deleteLater();
                const QDBusPendingReply<uint> reply = *call;
                const bool isWanted = m_shown.contains(sessionId);
                m_shown.insert(sessionId, reply.isValid() ? reply.value() : 0);
                if (!isWanted)
                    withdraw(sessionId);
            });
}

void Notifier::notifyAtExit(const QString &title, const QString &text)
{
    // The window is hidden, so waiting blocks nothing, and it makes sure that the message has left.
    m_bus.connection().call(notifyCall(0, title, text, {}), QDBus::Block, 1000);
}

void Notifier::withdraw(const QString &sessionId)
{
    if (const uint notification = m_shown.take(sessionId); notification != 0)
        m_bus.connection().send(methodCall(u"CloseNotification"_s, {notification}));
}

void Notifier::takeClick(uint notification)
{
    if (const QString sessionId = m_shown.key(notification); !sessionId.isEmpty())
        emit clicked(sessionId);
}

} // namespace systole
