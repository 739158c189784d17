#pragma once

#include <QHash>
#include <QStringList>

namespace systole {

/// Notices a repository or an agent's configuration that appears at the top of a project. Only what exists
/// can be mounted read-only, and a placeholder would get in the way of `git clean` and of every scaffolding
/// tool.
class Tripwire
{
public:
    /// What is there now is in order.
    void arm(const QStringList &folders);

    /// So is whatever a write to `path` makes.
    void excuse(const QString &path);

    /// What has appeared since, or has taken the place of a link.
    QStringList tripped() const;

    /// Renames `path` so that no program obeys it. Returns the new name, which is empty if that failed.
    static QString setAside(const QString &path);

private:
    QHash<QString, QString> m_identities; ///< Of the paths that no mount can hold.
};

} // namespace systole
