#pragma once

#include <QString>

namespace systole {

/// Where Systole keeps things outside a project.
struct Locations {
    QString home;
    QString managedConfig;
    QString userConfig;
    QString data;
    QString cache;

    /// From HOME and the XDG variables.
    static Locations standard();

    QString userSettings() const;
    QString projectChoices() const;
    QString undoJournals() const;
    QString checkpointMirrors() const;
    QString sessionFolder(const QString &sessionId) const;
};

} // namespace systole
