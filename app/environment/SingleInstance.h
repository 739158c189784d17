#pragma once

#include "core/platform/FileDescriptor.h"
#include "core/protocol/StoredSession.h"

#include <QLocalServer>

namespace systole {

/// Lets a later `systole FOLDER` hand its folder to the window that is already running.
class SingleInstance : public QObject
{
    Q_OBJECT

public:
    /// What a process that is about to open a window has to do.
    struct Role {
        bool isHandedOver =
            false; ///< True if the running window has taken the request, and this process is done.
        FileDescriptor socket; ///< Valid if this process is the first, and has to listen.
    };

    /// Blocks, and needs no application object. There is one first process for each `dataFolder`. It takes a
    /// request only from a process with the same `setUp`, which stands for the display and the API keys.
    static Role negotiate(const QString &dataFolder, const QString &setUp, const SessionChoice &choice);

    SingleInstance(const FileDescriptor &socket, const QString &setUp);

signals:
    /// `activationToken` lets the window take the focus on Wayland. It may be empty.
    void requested(const systole::SessionChoice &choice, const QString &activationToken);

private:
    void answer(QLocalSocket *client);

    QLocalServer m_server;
    QString m_setUp;
};

} // namespace systole
