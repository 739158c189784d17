#include "app/headless/SetUpCommand.h"

#include "app/headless/Console.h"
#include "core/commands/McpHub.h"
#include "core/doctor/SetUpReport.h"

#include <QDir>
#include <QProcess>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Prints the error, or else `success`, and returns the exit code.
int conclude(const QString &success, const Result<void> &outcome)
{
    if (outcome)
        return printLine(safeForTerminal(success).toUtf8()) ? 0 : 1;
    printNote(safeForTerminal(outcome.error().message));
    return 1;
}

QFuture<Result<void>> sendUserToBrowser(const Result<PendingSignIn> &pending)
{
    if (!pending)
        return readyFuture<Result<void>>(fail(pending));
    const QString url = pending->url.toString(QUrl::FullyEncoded);
    printNote(CommandLine::tr("Sign in at this address, in a browser on this machine:\n%1").arg(url));
    if (qEnvironmentVariableIsSet("DISPLAY") || qEnvironmentVariableIsSet("WAYLAND_DISPLAY"))
        QProcess::startDetached(u"xdg-open"_s, {url});
    return pending->finished;
}

/// A sign-in that no keychain holds would end with this process.
Result<void> unlessUnstored(const Result<void> &outcome, const QString &storageProblem)
{
    if (outcome && !storageProblem.isEmpty())
        return fail(
            ErrorKind::Unavailable,
            CommandLine::tr("%1 Start GNOME Keyring or KWallet, and sign in again.").arg(storageProblem));
    return outcome;
}

/// The MCP servers of a project, outside any session.
struct LoneServers : QObject {
    LoneServers(CredentialStore &signIns, QObject *parent)
        : QObject(parent)
        , hub(registry, clock, {&signIns}, {})
    {
    }

    ToolRegistry registry;
    SystemClock clock;
    McpHub hub;
};

QFuture<int> printSetUp(const Project &project, SystemBackend &backend)
{
    auto *servers = new LoneServers(backend.signIns(), &backend);
    servers->hub.applySettings(project);
    return chainFuture(servers->hub.whenStarted(McpServer::startTimeout), servers, [=, &backend](bool) {
        const int code = conclude(
            setUpAsText(listSetUp(project, backend.options().locations, servers->hub.statuses())), {});
        return mapFuture(servers->hub.close(), servers, [code](bool) { return code; });
    });
}

QFuture<int> signInToServer(const SetUpCommandLine &command, const Project &project, SystemBackend &backend)
{
    const QList<McpEntry> entries = project.mcpServers();
    const auto entry = std::ranges::find(entries, command.server, &McpEntry::name);
    if (entry == entries.end() || entry->disabledReason != McpEntry::DisabledReason::None) {
        printNote(
            CommandLine::tr("No MCP server “%1” is in effect here. See systole config.").arg(command.server));
        return readyFuture(1);
    }
    static SystemClock clock;
    auto *server = new McpServer(*entry, clock, {&backend.signIns()});
    server->setParent(&backend);
    if (command.verb == SetUpCommandLine::Verb::McpLogOut)
        return mapFuture(server->signOut(), server,
                         std::bind_front(conclude, CommandLine::tr("Signed out.")));

    // The server's refusal says where to sign in.
    if (server->status().offersSignIn)
        server->start();
    const auto pending =
        chainFuture(server->whenStarted(), server, [server](bool) { return server->signIn(); });
    return mapFuture(chainFuture(pending, server, sendUserToBrowser), server,
                     [server, &backend](const Result<void> &outcome) {
                         const QString problem =
                             backend.signIns().storageProblem(McpSignIn::credentialsName(server->entry()));
                         return conclude(CommandLine::tr("Signed in to %1.").arg(server->entry().name),
                                         unlessUnstored(outcome, problem));
                     });
}

QFuture<int> signInToPlan(const SetUpCommandLine &command, const Settings &settings, SystemBackend &backend)
{
    const auto provider = findProvider(settings.providers, planProvider);
    if (!provider) {
        printNote(CommandLine::tr("Your administrator does not allow this provider."));
        return readyFuture(1);
    }
    if (command.verb == SetUpCommandLine::Verb::LogOut)
        return mapFuture(backend.signOut(*provider), &backend,
                         std::bind_front(conclude, CommandLine::tr("Signed out.")));

    const auto finished = chainFuture(backend.signIn(*provider, &backend), &backend, sendUserToBrowser);
    const auto chosen = chainFuture(finished, &backend, [provider, &backend](const Result<void> &outcome) {
        const auto stored = unlessUnstored(outcome, backend.accountOf(*provider).storageProblem);
        return stored ? backend.saveSetting(UserSetting::model({planProvider})) : readyFuture(stored);
    });
    return mapFuture(chosen, &backend, [provider, &backend](const Result<void> &outcome) {
        return conclude(CommandLine::tr("Signed in as %1. New sessions use your ChatGPT plan.")
                            .arg(backend.accountOf(*provider).name),
                        outcome);
    });
}

} // namespace

QFuture<int> runSetUpCommand(const SetUpCommandLine &command, SystemBackend &backend)
{
    using enum SetUpCommandLine::Verb;
    const SystemBackend::Options &options = backend.options();
    if (command.verb == LogIn || command.verb == LogOut) {
        // No project has a say in where the user signs in.
        const auto settings = loadSettings(options.locations, {}, options.overrides);
        return settings ? signInToPlan(command, *settings, backend)
                        : readyFuture(conclude({}, fail(settings)));
    }
    const auto project = openProject(QDir::currentPath(), options.locations, options.overrides);
    if (!project)
        return readyFuture(conclude({}, fail(project)));
    return command.verb == Config ? printSetUp(*project, backend)
                                  : signInToServer(command, *project, backend);
}

} // namespace systole
