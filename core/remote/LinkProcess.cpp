#include "core/remote/LinkProcess.h"

#include "core/base/Async.h"
#include "core/base/Resources.h"
#include "core/base/StreamMessages.h"
#include "core/platform/RunProcess.h"
#include "core/platform/Spawn.h"
#include "core/process/ShellVariables.h"
#include "core/protocol/StoredSession.h"

#include <QDir>

#include <QLocalSocket>

#include <csignal>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxErrorBytes = 2000;
constexpr int finishTimeoutMs = 1000;
constexpr int sshFailed = 255;

QString programPath(const QString &name)
{
    const QString here = QDir::currentPath();
    return name.contains(u'/') ? name : findHelper(name, isProjectByDefault(here) ? here : u"/"_s);
}

} // namespace

LinkProcess::LinkProcess(const QString &host, const RemoteSettings &settings)
    : m_host(host)
    , m_settings(settings)
    , m_sockets(u"/tmp/systole-ssh-XXXXXX"_s) // TMPDIR may be too long for a socket's path.
{
    connect(&m_askPass, &QLocalServer::newConnection, this, &LinkProcess::acceptQuestions);
    connect(&m_process, &QProcess::readyReadStandardOutput, this,
            [this] { emit received(m_process.readAllStandardOutput()); });
    connect(&m_process, &QProcess::readyReadStandardError, this, [this] {
        m_errors = QByteArray(m_errors + m_process.readAllStandardError()).right(maxErrorBytes);
    });
    connect(&m_process, &QProcess::finished, this, [this] { emit ended(failure()); });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            emit ended({startFailure(m_process).message, true});
    });
}

LinkProcess::~LinkProcess()
{
    m_process.disconnect(this);
    // The group includes a jump host's ssh and systole-askpass.
    if (const qint64 leader = m_process.processId(); leader > 0)
        ::kill(-pid_t(leader), SIGKILL);
    m_process.kill();
    m_process.waitForFinished();
}

void LinkProcess::start()
{
    if (!m_sockets.isValid() || !m_askPass.listen(m_sockets.filePath(u"askpass"_s))) {
        emit ended({m_sockets.isValid() ? m_askPass.errorString() : m_sockets.errorString(), true});
        return;
    }
    QProcessEnvironment environment = withoutApiKeys(QProcessEnvironment::systemEnvironment());
    environment.insert(u"SSH_ASKPASS"_s, ownHelper(u"systole-askpass"_s));
    environment.insert(u"SSH_ASKPASS_REQUIRE"_s, u"force"_s);
    environment.insert(u"SYSTOLE_ASKPASS_SOCKET"_s, m_askPass.fullServerName());
    const QStringList words = commandLine();
    configureProcess(m_process, {programPath(words.first()), words.sliced(1), QDir::homePath(), environment});
    m_process.start();
}

QStringList LinkProcess::commandLine() const
{
    if (const QStringList own = QProcess::splitCommand(m_settings.command); !own.isEmpty())
        return own + QStringList{m_settings.program, u"serve"_s, u"--stdio"_s};
    // A login shell has the user's PATH and API keys. The connection is a master of its own, so that ports
    // can be forwarded later without another login, and so that no stale master can hold up a reconnection.
    const QString script = u"exec %1 serve --stdio"_s.arg(shellQuoted(m_settings.program));
    return u"ssh -T -x -C -o RemoteCommand=none -o ClearAllForwardings=yes -o ControlMaster=yes -o ControlPersist=no -S"_s
               .split(u' ')
        + QStringList{controlPath(), u"--"_s, QString(m_host).remove(u'[').remove(u']'),
                      uR"(exec "$SHELL" -l -c )"_s + shellQuoted(script)};
}

QString LinkProcess::controlPath() const
{
    return m_sockets.filePath(u"control"_s);
}

void LinkProcess::finish()
{
    m_process.disconnect(this);
    m_process.closeWriteChannel();
    m_process.waitForFinished(finishTimeoutMs);
}

void LinkProcess::noteConnected()
{
    m_hasConnected = true;
    m_errors.clear();
}

QFuture<Result<void>> LinkProcess::forwardPort(quint16 localPort, quint16 remotePort)
{
    if (!QProcess::splitCommand(m_settings.command).isEmpty())
        return readyFuture<Result<void>>(
            fail(ErrorKind::Unavailable,
                 tr("Systole forwards ports only through ssh. Port %1 is open on the loopback of %2.")
                     .arg(QString::number(remotePort), m_host)));
    const QStringList arguments{
        u"-F"_s,    u"none"_s,    u"-S"_s, controlPath(),
        u"-O"_s,    u"forward"_s, u"-L"_s, u"localhost:%1:localhost:%2"_s.arg(localPort).arg(remotePort),
        u"master"_s};
    return mapFuture(runProcess({m_process.program(), arguments, u"/"_s, childEnvironment()}, {}, this), this,
                     [](const Result<ProcessOutput> &output) -> Result<void> {
                         if (output && output->exitCode != 0)
                             return fail(ErrorKind::Unavailable,
                                         QString::fromUtf8(output->standardError).trimmed());
                         return output ? Result<void>() : fail(output);
                     });
}

void LinkProcess::acceptQuestions()
{
    while (QLocalSocket *helper = m_askPass.nextPendingConnection()) {
        connect(helper, &QLocalSocket::disconnected, helper, &QObject::deleteLater);
        connect(helper, &QLocalSocket::readyRead, this, [this, helper] {
            if (const auto parts = receiveMessage<QStringList>(*helper)) {
                m_hasAsked = true;
                emit asked(new SshQuestion(parts->value(0), parts->value(1), helper));
            }
        });
    }
}

LinkProcess::Failure LinkProcess::failure() const
{
    constexpr std::array notRunnable{126, 127};
    const QString errors = QString::fromUtf8(m_errors).remove(u'\r').trimmed();
    const int code = exitCodeOf(m_process);
    if (m_hasConnected)
        return {errors.isEmpty() ? tr("The connection has ended.") : errors};
    if (std::ranges::count(notRunnable, code) > 0)
        return {tr("%1 has no program “%2” that can run. Install Systole %3 there, or give its path in the "
                   "setting remotes.%1.program.")
                        .arg(m_host, m_settings.program, version())
                    + u"\n\n"_s + errors,
                true};
    if (code != sshFailed && errors.contains(u"Unknown option 'stdio'"))
        return {tr("Systole on %1 is too old to serve a window. Install Systole %2 there.")
                    .arg(m_host, version()),
                true};
    if (errors.contains(u"HOST IDENTIFICATION HAS CHANGED"))
        return {errors + u'\n' + tr("The host key of %1 has changed.").arg(m_host), true};
    // Repeating a refused login could lock the account.
    const bool isRefused = errors.contains(u"Permission denied")
        || errors.contains(u"Host key verification failed")
        || errors.contains(u"Too many authentication failures");
    return {errors.isEmpty()
                ? tr("%1 has ended with exit code %2.").arg(m_process.program(), QString::number(code))
                : errors,
            isRefused || m_hasAsked};
}

} // namespace systole
