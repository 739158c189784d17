#pragma once

#include <QString>

namespace systole {

/// Where Systole keeps things outside a project.
struct Locations {
    QString home;
    QString managedConfig;
    QString userConfig;
    QString data;

    /// From HOME and the XDG variables.
    static Locations standard();

    QString undoJournals() const;
    QString sessionFolder(const QString &sessionId) const;
};

} // namespace systole
