// The server in a session's sandbox. It is the first process of new user, PID and network namespaces, has all
// capabilities in them, and forks for each request. When Systole's connection closes, the server exits, and
// the kernel ends every process in the sandbox. ServerProtocol.h describes the messages.
//
// It creates the namespaces itself, so that AppArmor can permit them to this one program.

#include "core/sandbox/server/Checked.h"
#include "core/sandbox/server/Command.h"
#include "core/sandbox/server/FileView.h"
#include "core/sandbox/server/Namespaces.h"
#include "core/sandbox/server/OverlayMount.h"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

using namespace systole;
using namespace systole::server;

namespace {

std::string contentOf(const FileDescriptor &file)
{
    std::string bytes(checked(::lseek(file.get(), 0, SEEK_END), "lseek"), '\0');
    checked(::pread(file.get(), bytes.data(), bytes.size(), 0), "read");
    return bytes;
}

/// The server keeps its capabilities, but no program that it starts can have any, not even root's.
void withholdCapabilities()
{
    for (int capability = 0; ::prctl(PR_CAPBSET_READ, capability) >= 0; ++capability)
        checked(::prctl(PR_CAPBSET_DROP, capability), "prctl");
    checked(::prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0), "prctl");
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
}

void setOpenFileLimit(rlim_t limit)
{
    rlimit limits{};
    ::getrlimit(RLIMIT_NOFILE, &limits);
    limits.rlim_cur = limit;
    ::setrlimit(RLIMIT_NOFILE, &limits);
}

/// Loads the seccomp filter, which every command inherits, and hands Systole its descriptors.
void greet(const MessageSocket &systole)
{
    const auto message = systole.receive().value_or(MessageSocket::Message());
    std::string filter = contentOf(message.descriptors.at(0));
    const sock_fprog program{static_cast<unsigned short>(filter.size() / sizeof(sock_filter)),
                             reinterpret_cast<sock_filter *>(filter.data())};
    const int listener =
        checked(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, message.number, &program), "seccomp");

    // With the listener, a command could answer its own connect() calls, so the server must not keep it.
    const FileDescriptor calls(message.number & SECCOMP_FILTER_FLAG_NEW_LISTENER ? listener : -1);
    const FileDescriptor network(checked(::open("/proc/self/ns/net", O_RDONLY), "/proc/self/ns/net"));
    const std::array descriptors{network.get(), calls.get()};
    systole.send(0, std::span(descriptors).first(calls ? 2 : 1));
}

/// Works like fork(), but the child is the first process of a new PID namespace.
pid_t forkIntoNamespace()
{
    return pid_t(::syscall(SYS_clone, SIGCHLD | CLONE_NEWPID, nullptr, nullptr, nullptr, nullptr));
}

/// Returns true if a command could be set up, and could connect a socket.
bool selfTest()
{
    const pid_t child = checked(forkIntoNamespace(), "clone");
    if (child == 0) {
        checked(::unshare(CLONE_NEWNS | CLONE_NEWIPC), "unshare");
        enterFileView({});
        // Connecting a datagram socket sends no data and needs no listener.
        const sockaddr_in address{AF_INET, htons(9), {htonl(INADDR_LOOPBACK)}};
        checked(::connect(::socket(AF_INET, SOCK_DGRAM, 0), reinterpret_cast<const sockaddr *>(&address),
                          sizeof(address)),
                "connect");
        ::_exit(0);
    }
    int status = 0;
    return ::waitpid(child, &status, 0) == child && status == 0;
}

void serve(MessageSocket::Message request)
{
    std::vector<FileDescriptor> &descriptors = request.descriptors;
    const MessageSocket answers(std::move(descriptors.at(0)));
    const std::string bytes = contentOf(descriptors.at(1));
    descriptors.erase(descriptors.begin(), descriptors.begin() + 2);
    if (RequestKind(request.number) == RequestKind::Run)
        runCommand(RunRequest::decode(bytes), std::move(descriptors), answers);
    else
        mountOverlay(OverlayRequest::decode(bytes), answers);
}

} // namespace

/// The argument is the limit on open files for commands.
int main(int argc, char **argv)
{
    if (argc != 2) {
        std::fputs("This program is part of Systole, and only works when Systole starts it.\n", stderr);
        return 1;
    }
    ::close_range(STDERR_FILENO + 1, ~0U, 0);
    enterNamespaces();
    if (const pid_t server = checked(::fork(), "fork"); server > 0) {
        // Systole waits for this outer process, which ends after the last one in the sandbox.
        ::close(STDIN_FILENO);
        return ::waitpid(server, nullptr, 0) == server ? 0 : 1;
    }

    withholdCapabilities();
    const MessageSocket systole{FileDescriptor(STDIN_FILENO)};
    greet(systole);
    if (!selfTest())
        return 1;
    systole.send(0);

    std::signal(SIGCHLD, SIG_IGN); // The kernel then collects the children.
    while (auto request = systole.receive()) {
        if (forkIntoNamespace() == 0) {
            std::signal(SIGCHLD, SIG_DFL);
            setOpenFileLimit(std::strtoull(argv[1], nullptr, 10));
            serve(std::move(*request));
            ::_exit(0);
        }
    }
    return 0;
}
