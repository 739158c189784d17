#include "core/platform/HelperProcess.h"

#include "core/platform/FileDescriptor.h"
#include "core/platform/SystemFailure.h"

#include <QCoreApplication>
#include <QDir>

#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>

namespace systole {

QString ownHelper(const QString &name)
{
    const QDir own(QCoreApplication::applicationDirPath());
    return own.exists(name) ? own.filePath(name)
                            : QDir(own.filePath(QStringLiteral(SYSTOLE_HELPERS))).filePath(name);
}

Result<pid_t> spawnHelper(const QString &program, QByteArrayList arguments, int input, int output)
{
    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    if (output < 0)
        ::posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    else
        ::posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    ::posix_spawn_file_actions_addchdir_np(&files, "/");

    // Qt ignores SIGPIPE, which the helper and its children would inherit.
    sigset_t allSignals{};
    const sigset_t noSignals{};
    ::sigfillset(&allSignals);
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigdefault(&attributes, &allSignals);
    ::posix_spawnattr_setsigmask(&attributes, &noSignals);
    ::posix_spawnattr_setflags(&attributes,
                               POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    std::vector<char *> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](QByteArray &word) { return word.data(); });
    std::array<char *, 1> noEnvironment{};
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, QFile::encodeName(program).constData(), &files, &attributes,
                                     words.data(), noEnvironment.data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    errno = error;
    return error == 0 ? Result<pid_t>(child) : systemFailure(program);
}

bool waitForExit(pid_t child, int timeoutMs)
{
    const FileDescriptor process(int(::syscall(SYS_pidfd_open, child, 0)));
    pollfd watched{process.get(), POLLIN};
    return process && TEMP_FAILURE_RETRY(::poll(&watched, 1, timeoutMs)) > 0;
}

} // namespace systole
