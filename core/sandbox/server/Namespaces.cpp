#include "core/sandbox/server/Namespaces.h"

#include "core/platform/FileDescriptor.h"
#include "core/sandbox/server/Checked.h"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

namespace systole::server {
namespace {

void writeTo(const char *path, const std::string &text)
{
    const FileDescriptor file(checked(::open(path, O_WRONLY), path));
    checked(::write(file.get(), text.data(), text.size()), path);
}

/// Returns the line of an ID map that maps `id` to itself, and maps no other ID.
std::string identityMap(unsigned id)
{
    return std::to_string(id) + ' ' + std::to_string(id) + " 1";
}

void startLoopback()
{
    const FileDescriptor socket(checked(::socket(AF_INET, SOCK_DGRAM, 0), "socket"));
    ifreq loopback{.ifr_ifrn = {"lo"}};
    loopback.ifr_flags = IFF_UP;
    checked(::ioctl(socket.get(), SIOCSIFFLAGS, &loopback), "loopback");
}

} // namespace

void enterNamespaces()
{
    const uid_t user = ::geteuid();
    const gid_t group = ::getegid();
    checked(::unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID), "unshare");
    writeTo("/proc/self/uid_map", identityMap(user));
    // The kernel accepts a group map only from a process that can no longer drop its groups.
    writeTo("/proc/self/setgroups", "deny");
    writeTo("/proc/self/gid_map", identityMap(group));
    startLoopback();
}

} // namespace systole::server
