#include "core/platform/Watchdog.h"

#include "core/base/Resources.h"
#include "core/platform/FileDescriptor.h"
#include "core/platform/Spawn.h"

#include <array>

#include <sys/socket.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

FileDescriptor startHelper()
{
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return FileDescriptor();
    FileDescriptor ours(ends[0]);
    const FileDescriptor theirs(ends[1]);

    // With a socket as its input, bash assumes that it is a remote shell and would read ~/.bashrc.
    const QString script = QString::fromUtf8(resourceBytes(u"scripts/watchdog.sh"_s));
    if (!spawn({u"bash"_s, {u"--norc"_s, u"-c"_s, script}, u"/"_s}, {theirs.get()}, u"systole-watchdog"_s))
        qWarning("The watchdog could not be started, so commands would outlive a crash.");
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
