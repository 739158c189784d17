#pragma once

#include "core/platform/FileDescriptor.h"

#include <QSet>
#include <QStringList>

namespace systole {

/// Lets the sessions of one project, in any process, tell their changes apart. A checkpoint cannot see who
/// changed a file while a command ran. So a session locks a shared file during its command, and while such a
/// lock is held, the other sessions note in that file what they write.
class SharedWriteLog
{
public:
    /// What other sessions did during a command.
    struct Overlap {
        bool commandRuns = false; ///< One of their commands does, so any change may be its work.
        QSet<QString> paths;
    };

    SharedWriteLog(const QString &path, const QString &sessionId);

    void beginCommand();
    /// Call it after the checkpoint that follows the command, with the paths that changed.
    Overlap endCommand(const QStringList &changed);

    /// Notes files that this session is about to write.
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
