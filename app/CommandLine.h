#pragma once

#include "core/store/SessionPlan.h"

#include <QCoreApplication>

namespace systole {

enum class OutputFormat { Text, Json, StreamJson };

struct DraftCommandLine {
    enum class Verb { Diff, Apply, Discard };

    Verb verb = Verb::Diff;
    QString sessionId;
    bool allowsProtected = false;
    bool skipsUnreviewable = false;
    bool withIgnored = false;
};

struct CommandLine {
    Q_DECLARE_TR_FUNCTIONS(CommandLine)

public:
    /// Set for --help and --version: print this, and do nothing else.
    QString information;

    std::optional<DraftCommandLine> draft; ///< If set, nothing below counts.
    bool headless = false;
    QString prompt;
    SessionChoice session;
    OutputFormat outputFormat = OutputFormat::Text;
    bool verbose = false;
    bool partialMessages = false;
    SettingsOverrides overrides;

    /// Needs no application object, since the result decides which kind to make.
    static Result<CommandLine> parse(const QStringList &arguments);
};

} // namespace systole
