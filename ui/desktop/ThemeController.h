#pragma once

#include "core/settings/Settings.h"

#include <QDBusVariant>
#include <QObject>

namespace systole {

class SessionBus;

/// Applies the theme that the user has chosen, or follows the desktop's light or dark preference.
class ThemeController : public QObject
{
    Q_OBJECT

public:
    ThemeController(const SessionBus &bus, ThemeChoice choice);

    void choose(ThemeChoice choice);

private slots:
    void takeDesktopSetting(const QString &group, const QString &key, const QDBusVariant &value);

private:
    void askDesktop(const SessionBus &bus);

    ThemeChoice m_choice;
    std::optional<bool> m_desktopIsDark;
};

} // namespace systole
