#pragma once

#include "core/base/Result.h"
#include "core/remote/SshQuestion.h"
#include "core/settings/Settings.h"

#include <QFuture>
#include <QLocalServer>
#include <QProcess>
#include <QTemporaryDir>

namespace systole {

/// The program that carries one connection to another machine: the user's ssh, or the command that the
/// settings name. It runs `systole serve --stdio` there.
class LinkProcess : public QObject
{
    Q_OBJECT

public:
    struct Failure {
        QString text;
        bool needsUser = false; ///< True if trying again would not help, or would ask the user again.
    };

    LinkProcess(const QString &host, const RemoteSettings &settings);
    ~LinkProcess() override;

    void start();
    void write(const QByteArray &bytes) { m_process.write(bytes); }
    /// Ends the program's input, and blocks for a moment while the program passes on the rest.
    void finish();

    /// Notes that the engine has answered, so a later failure is not one of signing in or of the set-up.
    void noteConnected();
    bool waitsForUser() const { return m_askPass.findChild<SshQuestion *>(); }
    /// Has ssh listen on `localPort` of this machine's loopback, and lead it to `remotePort` of the other's.
    QFuture<Result<void>> forwardPort(quint16 localPort, quint16 remotePort);

signals:
    void received(const QByteArray &bytes);
    void asked(systole::SshQuestion *question);
    void ended(const systole::LinkProcess::Failure &failure);

private:
    QStringList commandLine() const;
    QString controlPath() const;
    void acceptQuestions();
    Failure failure() const;

    QString m_host;
    RemoteSettings m_settings;
    QTemporaryDir m_sockets;
    QLocalServer m_askPass;
    QProcess m_process;
    QByteArray m_errors;
    bool m_hasAsked = false;
    bool m_hasConnected = false;
};

} // namespace systole
