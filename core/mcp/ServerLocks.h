#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

#include <QObject>

#include <map>

namespace systole {

/// Holds a session's locks on exclusive MCP servers. A lock goes by the server's name, and counts for all of
/// the user's Systole processes. The system releases it if its process dies.
class ServerLocks : public QObject
{
    Q_OBJECT

public:
    struct Options {
        QString folder;
        QString holder; ///< Names this session to those who find a server locked.
    };

    explicit ServerLocks(const Options &options);

    /// Takes the lock for `user`, until release() or until `user` is destroyed. If somebody else has the
    /// lock, the error tells the model who.
    Result<void> acquire(const QString &server, const QObject &user);
    void release(const QObject *user);
    bool holds(const QString &server) const { return m_locks.contains(server); }

signals:
    void changed();

private:
    struct Lock {
        const QObject *user = nullptr;
        FileDescriptor folder;
    };

    Options m_options;
    std::map<QString, Lock> m_locks;
};

} // namespace systole
