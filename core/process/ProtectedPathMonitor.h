#pragma once

#include <QCoreApplication>
#include <QHash>
#include <QStringList>

namespace systole {

/// Notices a repository or an agent's configuration that appears at the top of a project. Only what exists
/// can be mounted read-only, and a placeholder would get in the way of `git clean` and of every scaffolding
/// tool.
class ProtectedPathMonitor
{
    Q_DECLARE_TR_FUNCTIONS(ProtectedPathMonitor)

public:
    /// What is there now is in order. Reads the folders' git configuration.
    static ProtectedPathMonitor snapshot(const QStringList &folders);

    /// The same again, for the same paths.
    void refresh();

    /// Whatever a write to `path` makes is in order too.
    void allow(const QString &path);

    /// What has appeared since, or has taken the place of a link.
    QStringList newPaths() const;

    /// Renames `path` so that no program obeys it, and gives a warning that says so.
    static QString quarantine(const QString &path);

private:
    QStringList m_paths;
    QHash<QString, QString> m_identities; ///< Of the paths that no mount can hold.
};

} // namespace systole
