#include "core/platform/Watchdog.h"

#include "core/base/Resources.h"
#include "core/platform/FileDescriptor.h"
#include "core/platform/ProcessSpec.h"

#include <QProcess>

#include <array>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// The helper is not a QProcess, because it serves every thread and must outlive them all.
FileDescriptor startHelper()
{
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return FileDescriptor();
    FileDescriptor ours(ends[0]);
    const FileDescriptor theirs(ends[1]);

    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, theirs.get(), STDIN_FILENO);
    ::posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    ::posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    ::posix_spawn_file_actions_addchdir_np(&files, "/");
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    // With a socket as its input, bash assumes that it is a remote shell and would read ~/.bashrc.
    QByteArrayList words{"systole-watchdog", "--norc", "-c", resourceBytes(u"scripts/watchdog.sh"_s)};
    std::array<char *, 5> arguments{};
    std::ranges::transform(words, arguments.begin(), [](QByteArray &word) { return word.data(); });
    std::array<char *, 1> noEnvironment{};
    pid_t pid = 0;
    if (::posix_spawnp(&pid, "bash", &files, &attributes, arguments.data(), noEnvironment.data()) != 0)
        qWarning("The watchdog could not be started, so commands would outlive a crash.");
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    return ours;
}

void tellHelper(const QByteArray &verb, pid_t leader)
{
    static const FileDescriptor helper = startHelper();
    const QByteArray line = verb + ' ' + QByteArray::number(leader) + '\n';
    ::send(helper.get(), line.constData(), line.size(), MSG_NOSIGNAL);
}

} // namespace

Watchdog::Watchdog(pid_t leader)
    : m_leader(leader)
{
    tellHelper("watch", leader);
}

Watchdog::~Watchdog()
{
    tellHelper("forget", m_leader);
}

} // namespace systole
