#include "app/SystemBackend.h"
#include "app/environment/LogFile.h"
#include "app/environment/LoginPath.h"
#include "app/environment/ProviderEnvironment.h"
#include "app/environment/SignalWatcher.h"
#include "app/environment/SingleInstance.h"
#include "app/headless/Console.h"
#include "app/headless/DoctorCommand.h"
#include "app/headless/DraftCommand.h"
#include "app/headless/DraftRunCommand.h"
#include "app/headless/HeadlessRunner.h"
#include "app/headless/JobCommand.h"
#include "app/headless/ServeCommand.h"
#include "app/headless/SetUpCommand.h"
#include "core/base/Json.h"
#include "core/base/Proxy.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"
#include "core/platform/Files.h"
#include "core/platform/OpenFileLimit.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Startup.h"

#include <QApplication>

#include <span>

#include <openssl/crypto.h>

using namespace Qt::StringLiterals;
using namespace systole;

namespace {

SystemBackend::Options backendOptions(const CommandLine &commandLine)
{
    const ProviderEnvironment environment = ProviderEnvironment::take();
    SystemBackend::Options options{.locations = Locations::standard(),
                                   .overrides = commandLine.overrides,
                                   .environmentKeys = environment.keys,
                                   .interactive = !commandLine.headless,
                                   .reportRawEvents = commandLine.partialMessages};
    options.overrides.environment = environment.settings;
    return options;
}

int runHeadless(CommandLine commandLine, const SystemBackend::Options &options, char **argv)
{
    const auto piped = readPipedInput();
    if (!piped) {
        printNote(piped.error().message);
        return 1;
    }
    if (!isBlank(*piped))
        commandLine.prompt += (commandLine.prompt.isEmpty() ? QString() : u"\n\n"_s) + *piped;
    if (isBlank(commandLine.prompt)) {
        printNote(CommandLine::tr("-p needs a prompt, as an argument or as piped input."));
        return 1;
    }

    // Qt switches threads twice for each 16 kB that it uploads, and its own event loop wakes faster than
    // GLib's. The GUI does not set this variable, since a browser that it opens would inherit the setting.
    if (qEnvironmentVariableIsEmpty("QT_NO_THREADED_GLIB"))
        qputenv("QT_NO_THREADED_GLIB", "systole");
    int argc = 1;
    const QCoreApplication application(argc, argv);
    const SignalWatcher signalWatcher;
    SystemBackend backend(options);
    HeadlessRunner runner(backend, commandLine);
    QObject::connect(&signalWatcher, &SignalWatcher::received, &runner, &HeadlessRunner::handleSignal);
    QObject::connect(&runner, &HeadlessRunner::finished, &application, &QCoreApplication::exit);
    runner.start();
    return QCoreApplication::exec();
}

/// Runs a command that needs an event loop, but no window.
int runCommand(const CommandLine &commandLine, const SystemBackend::Options &options, char **argv)
{
    int argc = 1;
    QCoreApplication application(argc, argv);
    SystemBackend backend(options);
    whenFinished(commandLine.doctor    ? runDoctorCommand(*commandLine.doctor, backend, &backend)
                     : commandLine.job ? runJobCommand(*commandLine.job, backend)
                                       : runSetUpCommand(*commandLine.setUp, backend),
                 &application, &QCoreApplication::exit);
    return QCoreApplication::exec();
}

/// Returns a digest of what this process takes from its environment, and a running window could not.
QString setUpOf(const SystemBackend::Options &options)
{
    QJsonObject parts = options.overrides.environment;
    for (const auto &[variable, key] : options.environmentKeys.asKeyValueRange())
        parts.insert(variable, key);
    for (const char *variable : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR",
                                 "CODEX_HOME", "https_proxy", "HTTPS_PROXY"})
        parts.insert(QLatin1StringView(variable), qEnvironmentVariable(variable));
    return digestOf(toJson(parts));
}

int runWindow(const CommandLine &commandLine, SystemBackend::Options options, char **argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
        && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        printNote(CommandLine::tr("There is no display to open the window on. Use -p to work without one."));
        return 1;
    }

    // A window's options apply to all of its sessions, so a window with options neither gives nor takes
    // folders.
    const QString setUp = setUpOf(options);
    const SingleInstance::Role role = commandLine.needsOwnWindow
        ? SingleInstance::Role{false, FileDescriptor()}
        : SingleInstance::negotiate(options.locations.data, setUp, commandLine.session);
    if (role.isHandedOver)
        return 0;
    // The theme must be known before the first widget is created. An invalid settings file is reported later,
    // when a folder is opened.
    const Settings settings = loadSettings(options.locations, {}, options.overrides).value_or(Settings());
    int argc = 1;
    const QApplication application(argc, argv);
    const SignalWatcher signalWatcher;
    QObject::connect(&signalWatcher, &SignalWatcher::received, &application,
                     [](int number) { QCoreApplication::exit(exitCodeForSignal(number)); });
    options.environmentIsReady = adoptLoginPath();
    prepareApplication(settings.window);

    SystemBackend backend(options);
    MainWindow window(backend, settings, options.locations);
    QObject::connect(&window, &MainWindow::finishedInBackground, &application,
                     [] { QCoreApplication::exit(); });
    std::optional<SingleInstance> instance;
    if (role.socket)
        QObject::connect(&instance.emplace(role.socket, setUp), &SingleInstance::requested, &window,
                         &MainWindow::openFromOutside);
    window.start(commandLine.session, role.socket ? MainWindow::Role::Main : MainWindow::Role::Extra);
    window.show();
    return QApplication::exec();
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(installEnglishPlurals)

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName(u"Systole"_s);
    QCoreApplication::setApplicationVersion(version());

    QStringList arguments;
    for (const char *argument : std::span(argv, argc))
        arguments.append(QString::fromLocal8Bit(argument));
    const auto commandLine = CommandLine::parse(arguments);
    if (!commandLine) {
        printNote(commandLine.error().message);
        return 1;
    }
    if (!commandLine->information.isEmpty())
        return printLine(commandLine->information.toUtf8()) ? 0 : 1;

    // Qt does not join its threads, so OpenSSL's clean-up at exit would race with a thread that is ending.
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
    raiseOpenFileLimit();
    useProxyVariables();
    if (commandLine->draft && commandLine->draft->verb == DraftCommandLine::Verb::Run) {
        int count = 1;
        const QCoreApplication application(count, argv);
        return runInDraft(*commandLine->draft, Locations::standard());
    }
    if (commandLine->draft)
        return runDraftCommand(*commandLine->draft, Locations::standard());

    // The engine that this may start needs the API keys, which backendOptions() removes from the environment.
    if (commandLine->serve && commandLine->serve != ServeVerb::Engine) {
        int count = 1;
        const QCoreApplication application(count, argv);
        return commandLine->serve == ServeVerb::Stop ? stopEngine(Locations::standard())
                                                     : serveOverStdio(Locations::standard());
    }

    const SystemBackend::Options options = backendOptions(*commandLine);
    installLogFile(options.locations.log());
    if (commandLine->serve)
        return runEngine(options, argv);
    if (commandLine->doctor || commandLine->setUp || commandLine->job)
        return runCommand(*commandLine, options, argv);
    return commandLine->headless ? runHeadless(*commandLine, options, argv)
                                 : runWindow(*commandLine, options, argv);
}
