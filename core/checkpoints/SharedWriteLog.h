#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

#include <QSet>
#include <QStringList>

namespace systole {

/// Lets the sessions of one project, in any process, tell their changes apart. A checkpoint cannot see who
/// changed a file while a command ran. So a session locks a shared file during its command, and while such a
/// lock is held, the other sessions append the paths that they write to the shared file.
class SharedWriteLog
{
public:
    /// Describes the activity of other sessions during a command.
    struct Overlap {
        /// True if another session is running a command, which may have made any of the changes.
        bool commandRuns = false;
        QSet<QString> paths; ///< The paths that other sessions announced during the command.
    };

    SharedWriteLog(const QString &path, const QString &sessionId);

    void beginCommand();
    /// Returns the activity of other sessions during the command, and announces the `changed` paths to them.
    /// Call this after the checkpoint that follows the command.
    Overlap endCommand(const QStringList &changed);

    /// Tells the other sessions that this session is about to write `paths`.
    void announce(const QStringList &paths) const;

private:
    FileDescriptor open(int flags) const;

    QString m_path;
    QString m_sessionId;
    FileDescriptor m_lock;
    int m_commands = 0;
    qint64 m_startMs = 0;
};

} // namespace systole
