#include "tests/support/SshHost.h"

#include "core/serve/EngineSocket.h"
#include "tests/support/Waiting.h"

#include <QCoreApplication>

#include <csignal>

#include <sys/prctl.h>

using namespace Qt::StringLiterals;

namespace systole::testing {

SshHost::SshHost()
    : m_formerPath(qgetenv("PATH"))
{
    scratch.shell(
        u"mkdir ../ssh; cd ../ssh; for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done; echo box $(cat host.pub) > known_hosts"_s);
    network.emplace(startServer());
    const QString folder = scratch.path(u"../ssh"_s);
    // ssh takes its files from the account's home folder, whatever HOME says.
    scratch.write(
        u"../ssh/config"_s,
        u"Host *\n HostName 127.0.0.1\n Port %2\n HostKeyAlias box\n IdentityFile %1/user\n IdentitiesOnly yes\n UserKnownHostsFile %1/known_hosts\n GlobalKnownHostsFile none\n KexAlgorithms curve25519-sha256\n"_s
            .arg(folder)
            .arg(network->port())
            .toUtf8());
    scratch.write(u"../ssh/ssh"_s,
                  u"#!/bin/sh\nexec /usr/bin/ssh -F %1/config \"$@\"\n"_s.arg(folder).toUtf8());
    scratch.shell(u"chmod +x ../ssh/ssh"_s);
    qputenv("PATH", QFile::encodeName(folder) + ':' + m_formerPath);
    setProfile();
}

SshHost::~SshHost()
{
    qputenv("PATH", m_formerPath);
    m_sshd.kill();
    m_sshd.waitForFinished();
    network.reset();
    killEngine();
}

quint16 SshHost::startServer()
{
    if (::geteuid() == 0)
        QDir().mkpath(u"/run/sshd"_s); // As root, sshd needs this folder to drop its privileges in.
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    const quint16 port = probe.serverPort();
    probe.close();
    const QString config =
        u"ListenAddress 127.0.0.1:%3\nHostKey %1/host\nAuthorizedKeysFile %1/user.pub\nStrictModes no\nPidFile none\nUsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nPermitUserRC no\nSetEnv HOME=%2 SHELL=/bin/sh LANG=C.UTF-8\n"_s
            .arg(scratch.path(u"../ssh"_s), scratch.locations().home)
            .arg(port);
    m_sshd.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGKILL); });

    m_sshd.start(u"/usr/sbin/sshd"_s,
                 {u"-D"_s, u"-e"_s, u"-f"_s, scratch.write(u"../ssh/sshd_config"_s, config.toUtf8())});
    QByteArray log;
    waitUntil([&] {
        log += m_sshd.readAllStandardError();
        if (m_sshd.state() == QProcess::NotRunning)
            qFatal("sshd did not start: %s", log.constData());
        return log.contains("Server listening");
    });
    return port;
}

void SshHost::setProfile(const QByteArray &lines) const
{
    scratch.write(
        u"../home/.profile"_s,
        u"export PATH='%1:/usr/bin:/bin' ANTHROPIC_BASE_URL=%2 DBUS_SESSION_BUS_ADDRESS=unix:path=/no-bus\n"_s
                .arg(QCoreApplication::applicationDirPath(), server.url().toString())
                .toUtf8()
            + lines + '\n');
}

qint64 SshHost::engine() const
{
    const auto socket = connectToEngine(scratch.locations().engineFolder(), {});
    return socket ? ownPeerOf(socket->get()).value_or(0) : 0;
}

void SshHost::killEngine() const
{
    const qint64 process = engine();
    if (process == 0)
        return;
    ::kill(pid_t(process), SIGKILL);
    waitUntil([&] { return engine() != process; });
}

} // namespace systole::testing
