#pragma once

#include <QCoreApplication>
#include <QHash>
#include <QStringList>

namespace systole {

/// Detects a repository or an agent's configuration that appears at the top of a project. The sandbox cannot
/// prevent that: only existing paths can be mounted read-only, and placeholders would get in the way of `git
/// clean` and of scaffolding tools.
class ProtectedPathMonitor
{
    Q_DECLARE_TR_FUNCTIONS(ProtectedPathMonitor)

public:
    /// Records the current state of the protected paths in `folders` as accepted. Reads the folders' git
    /// configuration.
    static ProtectedPathMonitor snapshot(const QStringList &folders);

    /// Records the current state of the monitored paths as accepted.
    void refresh();

    /// Stops watching the protected path that contains `path`, since the user approved this write.
    void allow(const QString &path);

    /// Returns the protected paths that have appeared, or have replaced a symlink, since the state was
    /// recorded.
    QStringList newPaths() const;

    /// Renames `path` so that no program executes it. Returns a warning for the user.
    static QString quarantine(const QString &path);

private:
    QStringList m_paths;
    /// The recorded state of the paths that no mount can protect, which are missing paths and symlinks.
    QHash<QString, QString> m_identities;
};

} // namespace systole
