#include "ui/desktop/ThemeController.h"

#include "ui/desktop/SessionBus.h"
#include "ui/theme/Theme.h"

#include <QDBusMessage>
#include <QDBusPendingReply>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

// Qt 6.4 cannot report the desktop's colour scheme, so ThemeController asks the XDG desktop portal.
constexpr auto portalPath = "/org/freedesktop/portal/desktop"_L1;
constexpr auto settingsInterface = "org.freedesktop.portal.Settings"_L1;
constexpr auto appearanceGroup = "org.freedesktop.appearance"_L1;
constexpr auto schemeKey = "color-scheme"_L1;
constexpr uint noPreference = 0;
constexpr uint prefersDark = 1;

} // namespace

ThemeController::ThemeController(const SessionBus &bus, ThemeChoice choice)
    : m_choice(choice)
{
    connect(&bus, &SessionBus::connected, this, [this, &bus] { askDesktop(bus); });
    choose(choice);
}

void ThemeController::choose(ThemeChoice choice)
{
    m_choice = choice;
    applyTheme(m_choice, m_desktopIsDark);
}

void ThemeController::askDesktop(const SessionBus &bus)
{
    qRegisterMetaType<QDBusVariant>(); // Qt D-Bus looks up the slot's parameter types by name.
    bus.connection().connect({}, portalPath, settingsInterface, u"SettingChanged"_s, this,
                             SLOT(takeDesktopSetting(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(u"org.freedesktop.portal.Desktop"_s, portalPath,
                                                       settingsInterface, u"Read"_s);
    read << QString(appearanceGroup) << QString(schemeKey);
    connect(new QDBusPendingCallWatcher(bus.connection().asyncCall(read), this),
            &QDBusPendingCallWatcher::finished, this, [this](const QDBusPendingCallWatcher *call) {
                // The portal's Read method wraps its reply in two variants.
                if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid())
                    takeDesktopSetting(appearanceGroup, schemeKey,
                                       reply.value().variant().value<QDBusVariant>());
            });
}

void ThemeController::takeDesktopSetting(const QString &group, const QString &key, const QDBusVariant &value)
{
    if (group != appearanceGroup || key != schemeKey)
        return;
    // GNOME reports its light style as "no preference", so a change to that value means light. If the desktop
    // has never stated a preference, the palette that Qt found decides.
    const uint scheme = value.variant().toUInt();
    if (scheme != noPreference || m_desktopIsDark)
        m_desktopIsDark = scheme == prefersDark;
    choose(m_choice);
}

} // namespace systole
