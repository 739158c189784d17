#pragma once

#include "core/store/SessionPlan.h"

#include <QCoreApplication>

namespace systole {

enum class OutputFormat { Text, Json, StreamJson };

/// Holds the arguments of `systole draft`.
struct DraftCommandLine {
    enum class Verb { Diff, Apply, Discard, Run };

    Verb verb = Verb::Diff;
    QString sessionId;
    bool allowsProtected = false; ///< True if Apply may write protected paths too.
    /// True if Apply leaves out the files that cannot be reviewed, instead of refusing the whole draft.
    bool skipsUnreviewable = false;
    bool withIgnored = false; ///< True if Apply also writes the files that git ignores.
    QStringList program; ///< The program that Run starts, and its arguments.
};

/// Holds the arguments of `systole doctor`.
struct DoctorCommandLine {
    bool isLive = false; ///< True if the user has agreed to the test conversation beforehand.
};

/// Holds the arguments of `systole config`, and of the commands that sign in and out.
struct SetUpCommandLine {
    enum class Verb { Config, LogIn, LogOut, McpLogIn, McpLogOut };

    Verb verb = Verb::Config;
    QString server;
};

/// Holds the arguments of `systole job`.
struct JobCommandLine {
    enum class Verb { List, Run, Status, Schedule, Unschedule };

    Verb verb = Verb::List;
    QString name;
    QStringList arguments;
};

/// What `systole serve` is to do. Engine is the process that Stdio starts in the background.
enum class ServeVerb { Stdio, Engine, Stop };

/// Holds the program's parsed command-line arguments.
struct CommandLine {
    Q_DECLARE_TR_FUNCTIONS(CommandLine)

public:
    /// The output of --help or --version. If it is set, the program prints it and exits.
    QString information;

    std::optional<DraftCommandLine> draft; ///< Set for `systole draft`, which ignores the fields below.
    std::optional<DoctorCommandLine> doctor; ///< Set for `systole doctor`.
    std::optional<SetUpCommandLine> setUp;
    std::optional<JobCommandLine> job;
    std::optional<ServeVerb> serve;
    bool headless = false; ///< True for `systole -p`, which opens no window.
    QString prompt;
    SessionChoice session;
    OutputFormat outputFormat = OutputFormat::Text;
    bool verbose = false; ///< True if text output also lists the tool calls, on standard error.
    bool partialMessages = false; ///< True if stream-json output includes the API's own events.
    SettingsOverrides overrides;
    /// True if an option is given that a running window could not honour, or that asks for a new window.
    bool needsOwnWindow = false;

    /// Parses `arguments`. It needs no application object, since the result decides which kind to create.
    static Result<CommandLine> parse(const QStringList &arguments);
};

} // namespace systole
