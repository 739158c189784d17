#include "app/headless/ServeCommand.h"

#include "app/CommandLine.h"
#include "app/environment/LoginPath.h"
#include "app/environment/ProviderEnvironment.h"
#include "app/environment/SignalWatcher.h"
#include "app/headless/Console.h"
#include "core/platform/Files.h"
#include "core/platform/Spawn.h"
#include "core/serve/EngineServer.h"
#include "core/serve/EngineSocket.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <thread>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

void copyUntilEnd(int source, int target)
{
    std::array<char, 1 << 16> buffer{};
    ssize_t count = 0;
    while ((count = TEMP_FAILURE_RETRY(::read(source, buffer.data(), buffer.size()))) > 0
           && writeAll(target, {buffer.data(), count}, {})) {}
}

/// Makes the engine the process that clients see at the other end, and keeps its children from inheriting the
/// socket.
FileDescriptor takeListener()
{
    FileDescriptor listener(::listen(STDIN_FILENO, SOMAXCONN) == 0 ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                                   : -1);
    const FileDescriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
    ::dup2(nothing.get(), STDIN_FILENO);
    return listener;
}

} // namespace

int serveOverStdio(const Locations &locations)
{
    const auto engine = connectToEngine(locations.engineFolder(), [&locations](int listener) {
        const auto started = spawn({QCoreApplication::applicationFilePath(),
                                    {u"serve"_s, u"--engine"_s},
                                    locations.home,
                                    QProcessEnvironment::systemEnvironment()},
                                   {.input = listener});
        return started ? Result<void>() : fail(started);
    });
    if (!engine) {
        printNote(engine.error().message);
        return 1;
    }
    std::ignore =
        ProviderEnvironment::take(); // This process has no use for the keys, and /proc would show them.
    std::signal(SIGPIPE, SIG_IGN);
    std::thread([socket = engine->get()] {
        copyUntilEnd(STDIN_FILENO, socket);
        ::shutdown(socket, SHUT_WR);
    }).detach();
    // A login script may have printed a line without an end.
    std::ignore = writeAll(STDOUT_FILENO, "\n", {});
    copyUntilEnd(engine->get(), STDOUT_FILENO);
    return 0;
}

int stopEngine(const Locations &locations)
{
    const auto engine = connectToEngine(locations.engineFolder(), {});
    const auto process = engine ? ownPeerOf(engine->get()) : std::nullopt;
    if (!process) {
        printNote(CommandLine::tr("No engine is running."));
        return 0;
    }
    const FileDescriptor handle(int(::syscall(SYS_pidfd_open, *process, 0)));
    ::kill(*process, SIGTERM);
    pollfd ending{handle.get(), POLLIN};
    if (handle && TEMP_FAILURE_RETRY(::poll(&ending, 1, -1)) != 1)
        return 1;
    printNote(
        CommandLine::tr("The engine has stopped. Its sessions' terminals and background jobs have ended."));
    return 0;
}

int runEngine(SystemBackend::Options options, char **argv)
{
    FileDescriptor listener = takeListener();
    if (!listener) {
        printNote(CommandLine::tr("Usage: systole serve --stdio|--stop."));
        return 1;
    }
    int argc = 1;
    QCoreApplication application(argc, argv);
    const SignalWatcher signalWatcher;
    options.environmentIsReady = adoptLoginPath();
    SystemBackend backend(options);
    SystemClock clock;
    EngineServer server(backend, options.locations.home, clock);
    QSocketNotifier arrivals(listener.get(), QSocketNotifier::Read);
    const auto acceptClients = [&] {
        bool isAnyServed = false;
        while (FileDescriptor client{::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
            if (ownPeerOf(client.get())) {
                server.serve(::fcntl(client.get(), F_DUPFD_CLOEXEC, 0));
                isAnyServed = true;
            }
        }
        return isAnyServed;
    };
    QObject::connect(&arrivals, &QSocketNotifier::activated, &server, acceptClients);
    QObject::connect(&signalWatcher, &SignalWatcher::received, &application,
                     [] { QCoreApplication::exit(); });
    QObject::connect(&server, &EngineServer::finished, &application, [&] {
        // Under this lock a client either is accepted, or finds no engine and starts another.
        const auto lock = lockFolder(options.locations.engineFolder(), LockMode::Exclusive);
        if (acceptClients())
            return;
        arrivals.setEnabled(false);
        listener = FileDescriptor();
        QCoreApplication::exit();
    });
    return QCoreApplication::exec();
}

} // namespace systole
