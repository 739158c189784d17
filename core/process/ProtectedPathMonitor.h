#pragma once

#include <QCoreApplication>
#include <QHash>
#include <QStringList>

namespace systole {

/// Detects the protected paths that a command creates at the top of a project: a git repository, git's hooks,
/// or a coding agent's configuration. Other programs would run code that such a path names. The sandbox
/// cannot prevent this, since only a path that exists can be mounted read-only. Creating empty files to mount
/// over would break `git clean` and scaffolding tools.
class ProtectedPathMonitor
{
    Q_DECLARE_TR_FUNCTIONS(ProtectedPathMonitor)

public:
    /// Starts watching the protected paths in `folders`, and accepts them as they are now. It blocks, because
    /// it asks git for paths such as `core.hooksPath`.
    static ProtectedPathMonitor snapshot(const QStringList &folders);

    /// Accepts the protected paths as they are now, and watches all of them again.
    void refresh();

    /// Stops watching the protected path that contains `path` until refresh(), since the user approved this
    /// write.
    void allow(const QString &path);

    /// Returns the protected paths that were missing and now exist, or were symlinks and now lead elsewhere.
    QStringList newPaths() const;

    /// Renames `path` to `path`.from-sandbox, so that no program uses it. Returns a warning for the user,
    /// which also says if the rename failed.
    static QString quarantine(const QString &path);

private:
    QStringList m_paths;
    /// Maps each path that no mount can protect to where it led: a symlink's target, or nothing if it was
    /// missing.
    QHash<QString, QString> m_targets;
};

} // namespace systole
