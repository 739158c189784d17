#pragma once

#include "tests/support/FlakyNetwork.h"
#include "tests/support/Scratch.h"
#include "tests/support/SseServer.h"

#include <QProcess>

namespace systole::testing {

/// Stands in for another machine, which ssh knows as "box": a real sshd on loopback with scratch keys, a
/// scratch home and project, and a scripted model. While it exists, the "ssh" on PATH uses only scratch
/// configuration.
class SshHost
{
public:
    SshHost();
    ~SshHost();
    Q_DISABLE_COPY_MOVE(SshHost)

    /// Returns the project as HOST:FOLDER.
    QString folder() const { return QStringLiteral("box:") + scratch.root(); }
    /// Writes the login profile. It finds Systole and the model, and then runs `lines`.
    void setProfile(const QByteArray &lines = "export ANTHROPIC_API_KEY=sk-remote") const;
    /// Returns the engine's process id, or 0 if none runs.
    qint64 engine() const;
    /// Kills the engine with SIGKILL, and waits until it is gone.
    void killEngine() const;

    Scratch scratch;
    SseServer server;
    std::optional<FlakyNetwork> network;

private:
    quint16 startServer();

    QByteArray m_formerPath;
    QProcess m_sshd;
};

} // namespace systole::testing
