#pragma once

#include "core/store/SessionPlan.h"

#include <QCoreApplication>

namespace systole {

enum class OutputFormat { Text, Json, StreamJson };

/// Holds the arguments of `systole draft`.
struct DraftCommandLine {
    enum class Verb { Diff, Apply, Discard };

    Verb verb = Verb::Diff;
    QString sessionId;
    bool allowsProtected = false;
    bool skipsUnreviewable = false;
    bool withIgnored = false;
};

/// Holds the program's parsed command-line arguments.
struct CommandLine {
    Q_DECLARE_TR_FUNCTIONS(CommandLine)

public:
    /// The output of --help or --version. If it is set, the program prints it and exits.
    QString information;

    std::optional<DraftCommandLine> draft; ///< Set for `systole draft`, which ignores the fields below.
    bool headless = false;
    QString prompt;
    SessionChoice session;
    OutputFormat outputFormat = OutputFormat::Text;
    bool verbose = false;
    bool partialMessages = false;
    SettingsOverrides overrides;

    /// Parses `arguments`. It needs no application object, since the result decides which kind to create.
    static Result<CommandLine> parse(const QStringList &arguments);
};

} // namespace systole
