#include "core/platform/Spawn.h"

#include "core/platform/FileDescriptor.h"

#include <QCoreApplication>
#include <QDir>

#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace systole {
namespace {

/// A list of strings in the form that exec takes.
class StringArray
{
public:
    explicit StringArray(const QStringList &texts)
        : m_pointers(texts.size() + 1)
    {
        std::ranges::transform(texts, std::back_inserter(m_bytes), QFile::encodeName);
        std::ranges::transform(m_bytes, m_pointers.begin(), [](QByteArray &each) { return each.data(); });
    }

    char *const *get() const { return m_pointers.data(); }

private:
    QByteArrayList m_bytes;
    std::vector<char *> m_pointers;
};

} // namespace

QString ownHelper(const QString &name)
{
    const QDir own(QCoreApplication::applicationDirPath());
    return own.exists(name) ? own.filePath(name)
                            : QDir(own.filePath(QStringLiteral(SYSTOLE_HELPERS))).filePath(name);
}

Result<pid_t> spawn(const ProcessSpec &spec, const StandardStreams &streams, const QString &name)
{
    if (spec.overlay || spec.startInSandbox)
        return fail(ErrorKind::InvalidInput,
                    QStringLiteral("%1 must not run on the real files.").arg(spec.program));
    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    int target = STDIN_FILENO;
    for (const int stream : {streams.input, streams.output, streams.error}) {
        if (stream < 0)
            ::posix_spawn_file_actions_addopen(&files, target++, "/dev/null", O_RDWR, 0);
        else
            ::posix_spawn_file_actions_adddup2(&files, stream, target++);
    }
    ::posix_spawn_file_actions_addchdir_np(&files, QFile::encodeName(spec.workingFolder).constData());

    // Qt ignores SIGPIPE, which the child would inherit.
    sigset_t allSignals{};
    const sigset_t noSignals{};
    ::sigfillset(&allSignals);
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigdefault(&attributes, &allSignals);
    ::posix_spawnattr_setsigmask(&attributes, &noSignals);
    ::posix_spawnattr_setflags(&attributes,
                               POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    const StringArray arguments(QStringList{name.isEmpty() ? spec.program : name} + spec.arguments);
    const StringArray environment(spec.environment.toStringList());
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, QFile::encodeName(spec.program).constData(), &files, &attributes,
                                     arguments.get(), environment.get());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        return std::unexpected(startFailure(spec.program, qt_error_string(error)));
    return child;
}

std::optional<int> waitForExit(pid_t child, int timeoutMs)
{
    const FileDescriptor process(int(::syscall(SYS_pidfd_open, child, 0)));
    if (pollfd watched{process.get(), POLLIN};
        process && TEMP_FAILURE_RETRY(::poll(&watched, 1, timeoutMs)) == 0)
        ::kill(child, SIGKILL);
    int status = 0;
    const bool hasExited = TEMP_FAILURE_RETRY(::waitpid(child, &status, 0)) == child && WIFEXITED(status);
    return hasExited ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

Error startFailure(const QString &program, const QString &cause)
{
    return {ErrorKind::Unavailable,
            QStringLiteral("Could not start %1 (%2). Is it installed?").arg(program, cause)};
}

} // namespace systole
