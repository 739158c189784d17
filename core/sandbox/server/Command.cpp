#include "core/sandbox/server/Command.h"

#include "core/sandbox/server/Checked.h"
#include "core/sandbox/server/FileView.h"

#include <array>
#include <chrono>
#include <csignal>
#include <tuple>

#include <linux/capability.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace systole::server {
namespace {

constexpr int networkIndex = 3;
constexpr int overlayIndex = 4;

void joinOverlay(const RunRequest &request, const FileDescriptor &mountNamespace)
{
    checked(::setns(mountNamespace.get(), CLONE_NEWNS), "setns");
    // If the user has moved or deleted the project's folder, the mount has gone with the folder, and any
    // files at that path are real files. The device number reveals this.
    struct stat status = {};
    if (::stat(request.overlayRoot.c_str(), &status) != 0
        || std::to_string(status.st_dev) != request.overlayDevice) {
        std::fputs("the draft could not be entered. If the project's folder was moved or replaced, the user "
                   "has to open the session again\n",
                   stderr);
        ::_exit(setupFailureCode);
    }
}

/// The program runs as the same user, and must not be able to inspect this process or use its descriptors.
void dropPrivileges()
{
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    const std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    checked(::syscall(SYS_capset, &header, none.data()), "capset");
    checked(::prctl(PR_SET_DUMPABLE, 0), "prctl");
}

std::vector<char *> nullTerminated(std::vector<std::string> &texts)
{
    std::vector<char *> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string &text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

pid_t spawn(std::vector<std::string> arguments, std::vector<std::string> environment)
{
    const std::vector<char *> words = nullTerminated(arguments);
    std::vector<char *> variables = nullTerminated(environment);
    // posix_spawnp() searches the caller's own PATH.
    char **const own = std::exchange(environ, variables.data());
    pid_t program = 0;
    errno = ::posix_spawnp(&program, words.front(), nullptr, nullptr, words.data(), environ);
    environ = own;
    return checked(errno == 0 ? program : -1, arguments.front());
}

int exitCodeOf(int status)
{
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/// Returns false if the client has closed the socket.
bool passSignalOn(const MessageSocket &answers)
{
    const auto message = answers.receive();
    if (message)
        ::kill(-1, message->number);
    return message.has_value();
}

/// Does the work of an init process: passes signals on, and collects each process that ends.
void supervise(pid_t program, const MessageSocket &answers)
{
    // The process behind `< <(…)` ends just after the shell, and is no background job.
    constexpr std::chrono::milliseconds grace{20};
    std::chrono::steady_clock::time_point graceEnd;
    std::optional<int> exitCode;
    sigset_t childSignal{};
    ::sigaddset(&childSignal, SIGCHLD);
    ::sigprocmask(SIG_BLOCK, &childSignal, nullptr);
    const FileDescriptor children(::signalfd(-1, &childSignal, SFD_NONBLOCK));
    std::array watched{pollfd{children.get(), POLLIN}, pollfd{answers.descriptor(), POLLIN}};

    while (true) {
        if (signalfd_siginfo info{}; watched[0].revents)
            std::ignore = ::read(children.get(), &info, sizeof(info));
        if (watched[1].revents && !passSignalOn(answers))
            watched[1].fd = -1;

        int status = 0;
        pid_t ended = 0;
        while ((ended = ::waitpid(-1, &status, WNOHANG | __WALL)) > 0) {
            if (ended == program) {
                exitCode = exitCodeOf(status);
                graceEnd = std::chrono::steady_clock::now() + grace;
            }
        }
        if (exitCode && (ended < 0 || std::chrono::steady_clock::now() >= graceEnd)) {
            answers.send(*exitCode | (ended == 0 ? othersRemain : 0));
            exitCode.reset();
            program = 0;
        }
        const int limit = exitCode ? grace.count() : -1;
        if (ended < 0 || TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), limit)) < 0)
            return;
    }
}

} // namespace

void runCommand(const RunRequest &request, std::vector<FileDescriptor> descriptors,
                const MessageSocket &answers)
{
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        checked(::dup2(descriptors.at(stream).get(), stream), "dup2");
    ::setsid();
    checked(::setns(descriptors.at(networkIndex).get(), CLONE_NEWNET), "setns");
    if (!request.overlayRoot.empty())
        joinOverlay(request, descriptors.at(overlayIndex));
    descriptors.clear();

    checked(::unshare(CLONE_NEWNS | CLONE_NEWIPC), "unshare");
    enterFileView(request.mounts);
    dropPrivileges();
    checked(::chdir(request.workingFolder.c_str()), request.workingFolder);
    const pid_t program = spawn(request.arguments, request.environment);
    ::close_range(STDIN_FILENO, STDERR_FILENO, 0);
    supervise(program, answers);
}

} // namespace systole::server
