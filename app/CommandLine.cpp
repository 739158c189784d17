#include "app/CommandLine.h"

#include "core/base/Resources.h"
#include "core/permissions/Rule.h"
#include "core/protocol/HostPath.h"
#include "core/settings/ModelCatalogue.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr auto outputFormatNames = enumNames<OutputFormat>({
    {OutputFormat::Text, u"text"},
    {OutputFormat::Json, u"json"},
    {OutputFormat::StreamJson, u"stream-json"},
});

constexpr auto draftVerbNames = enumNames<DraftCommandLine::Verb>({
    {DraftCommandLine::Verb::Diff, u"diff"},
    {DraftCommandLine::Verb::Apply, u"apply"},
    {DraftCommandLine::Verb::Discard, u"discard"},
});

constexpr auto setUpVerbNames = enumNames<SetUpCommandLine::Verb>({
    {SetUpCommandLine::Verb::Config, u"config"},
    {SetUpCommandLine::Verb::LogIn, u"login"},
    {SetUpCommandLine::Verb::LogOut, u"logout"},
    {SetUpCommandLine::Verb::McpLogIn, u"mcp login"},
    {SetUpCommandLine::Verb::McpLogOut, u"mcp logout"},
});

constexpr auto jobVerbNames = enumNames<JobCommandLine::Verb>({
    {JobCommandLine::Verb::List, u"list"},
    {JobCommandLine::Verb::Run, u"run"},
    {JobCommandLine::Verb::Status, u"status"},
    {JobCommandLine::Verb::Schedule, u"schedule"},
    {JobCommandLine::Verb::Unschedule, u"unschedule"},
});

constexpr auto serveVerbNames = enumNames<ServeVerb>({

    {ServeVerb::Stdio, u"--stdio"},

    {ServeVerb::Engine, u"--engine"},

    {ServeVerb::Stop, u"--stop"},

});

QList<QCommandLineOption> options()
{
    return {
        {{u"p"_s, u"print"_s}, CommandLine::tr("Work on PROMPT without a window. Piped input is appended.")},
        {u"output-format"_s, CommandLine::tr("With -p: text, json or stream-json."), u"FORMAT"_s},
        {u"verbose"_s, CommandLine::tr("With -p and text: list tool calls on standard error.")},
        {u"include-partial-messages"_s, CommandLine::tr("With stream-json: print the API's events too.")},
        {u"provider"_s, CommandLine::tr("anthropic, openai, openai-compatible, a preset or one of your own."),
         u"NAME"_s},
        {u"model"_s, CommandLine::tr("The model's id."), u"MODEL"_s},
        {u"fallback-model"_s, CommandLine::tr("Takes over if the model is overloaded or missing."),
         u"MODEL"_s},
        {{u"c"_s, u"continue"_s}, CommandLine::tr("Continue the folder's latest session.")},
        {{u"r"_s, u"resume"_s}, CommandLine::tr("Resume this session."), u"ID"_s},
        {u"max-budget-usd"_s, CommandLine::tr("End once the session has cost this much."), u"DOLLARS"_s},
        {u"max-turns"_s, CommandLine::tr("End after this many responses."), u"N"_s},
        {u"permission-mode"_s, CommandLine::tr("One of: %1.").arg(permissionModeNames.list()), u"MODE"_s},
        {{u"allowedTools"_s, u"allowed-tools"_s},
         CommandLine::tr("Allow rules, as in \"Edit,Bash(npm test *)\"."),
         u"LIST"_s},
        {{u"disallowedTools"_s, u"disallowed-tools"_s}, CommandLine::tr("Deny rules."), u"LIST"_s},
        {u"add-dir"_s, CommandLine::tr("Treat this folder as part of the project."), u"FOLDER"_s},
        {u"trust"_s, CommandLine::tr("Trust the project's own hooks, servers and allow rules for this run.")},
        {u"settings"_s, CommandLine::tr("A further settings file."), u"FILE"_s},
        {u"mcp-config"_s, CommandLine::tr("Further MCP servers, in a file like .mcp.json or as JSON."),
         u"FILE"_s},
        {u"strict-mcp-config"_s, CommandLine::tr("Start only the MCP servers from --mcp-config.")},
        {u"allow-protected"_s, CommandLine::tr("With draft apply: write protected paths too.")},
        {u"skip-unfit"_s, CommandLine::tr("With draft apply: leave out files that are past a limit.")},
        {u"with-ignored"_s, CommandLine::tr("With draft apply: write the files that git ignores too.")},
        {u"live"_s, CommandLine::tr("With doctor: play the test conversation without asking.")},
        {u"new-window"_s, CommandLine::tr("Open a separate window, even if one is running.")},
        {{u"h"_s, u"help"_s}, CommandLine::tr("Show this help.")},
        {{u"v"_s, u"version"_s}, CommandLine::tr("Show the version.")},
    };
}

QStringList applyOptions()
{
    return {u"allow-protected"_s, u"skip-unfit"_s, u"with-ignored"_s};
}

QString helpText()
{
    QString text = CommandLine::tr(
        "Usage: systole [OPTIONS] [FOLDER]\n       systole HOST:FOLDER\n       systole -p PROMPT [OPTIONS]\n"
        "       systole draft diff|apply|discard SESSION_ID\n"
        "       systole draft run [SESSION_ID] -- PROGRAM...\n"
        "       systole job list|status [NAME]\n"

        "       systole job run [OPTIONS] NAME [ARGUMENTS]\n"

        "       systole job schedule|unschedule NAME\n"

        "       systole serve --stdio|--stop\n"

        "       systole config [OPTIONS]\n"
        "       systole login|logout\n"
        "       systole mcp login|logout SERVER\n"
        "       systole doctor [--live] [OPTIONS]\n\nOptions:");
    for (const QCommandLineOption &option : options()) {
        const QStringList names = option.names();
        const QString flags = names.first().size() == 1 ? u"-%1, --%2"_s.arg(names.first(), names.last())
                                                        : u"--"_s + names.first();
        text +=
            u"\n  "_s + QString(flags + u' ' + option.valueName()).leftJustified(29) + option.description();
    }
    return text;
}

QJsonObject permissionFlags(const QCommandLineParser &parser)
{
    const auto rules = [&parser](const QString &option) {
        return QJsonArray::fromStringList(splitRuleList(parser.values(option).join(u',')));
    };
    QJsonArray folders;
    for (const QString &folder : parser.values(u"add-dir"_s))
        folders.append(QFileInfo(folder).absoluteFilePath());
    QJsonObject permissions{{u"allow"_s, rules(u"allowedTools"_s)},
                            {u"deny"_s, rules(u"disallowedTools"_s)},
                            {u"additionalDirectories"_s, folders}};
    if (parser.isSet(u"permission-mode"_s))
        permissions.insert(u"defaultMode", parser.value(u"permission-mode"_s));
    return permissions;
}

SettingsOverrides overridesFrom(const QCommandLineParser &parser)
{
    SettingsOverrides overrides{.flags = {{u"permissions"_s, permissionFlags(parser)}},
                                .trustProject = parser.isSet(u"trust"_s)};
    if (parser.isSet(u"settings"_s))
        overrides.file = QFileInfo(parser.value(u"settings"_s)).absoluteFilePath();
    for (const QString &config : parser.values(u"mcp-config"_s))
        overrides.mcpConfigs.append(config.trimmed().startsWith(u'{') ? config.trimmed()
                                                                      : QFileInfo(config).absoluteFilePath());
    overrides.onlyNamedMcpConfigs = parser.isSet(u"strict-mcp-config"_s);
    if (parser.isSet(u"provider"_s))
        overrides.flags.insert(u"provider", parser.value(u"provider"_s));
    if (parser.isSet(u"model"_s))
        overrides.flags.insert(u"model", resolveModelName(parser.value(u"model"_s)));
    if (parser.isSet(u"fallback-model"_s))
        overrides.flags.insert(u"fallbackModel", resolveModelName(parser.value(u"fallback-model"_s)));
    if (parser.isSet(u"max-budget-usd"_s))
        overrides.flags.insert(u"maxBudgetUsd", parser.value(u"max-budget-usd"_s).toDouble());
    if (parser.isSet(u"max-turns"_s))
        overrides.flags.insert(u"maxTurns", parser.value(u"max-turns"_s).toInt());
    return overrides;
}

SessionChoice sessionFrom(const QCommandLineParser &parser, QString folder)
{
    // A folder of this machine may have a colon in its name.
    if (!hostOf(folder).isEmpty() && QFileInfo(folder).isDir())
        folder.prepend(u"./");
    if (parser.isSet(u"resume"_s)) {
        HostPath id = HostPath::parse(parser.value(u"resume"_s).trimmed());
        id.host = id.host.isEmpty() ? hostOf(folder) : id.host;
        return {SessionChoice::Kind::Stored, folder, id.toString()};
    }
    if (parser.isSet(u"continue"_s))
        return {SessionChoice::Kind::Latest, folder.isEmpty() ? u"."_s : folder};
    return {SessionChoice::Kind::New, folder};
}

/// Returns one line for each invalid value or combination of options. Empty if all are valid.
QString problemWithValues(const QCommandLineParser &parser)
{
    const auto checkChoice = [&parser](const QString &option, const auto &names) {
        return !parser.isSet(option) || names.value(parser.value(option))
            ? QString()
            : CommandLine::tr("--%1 must be one of: %2.").arg(option, names.list());
    };
    QStringList problems{checkChoice(u"output-format"_s, outputFormatNames),
                         checkChoice(u"permission-mode"_s, permissionModeNames)};
    if (parser.isSet(u"max-turns"_s) && parser.value(u"max-turns"_s).toInt() < 1)
        problems.append(CommandLine::tr("--max-turns must be a whole number, at least 1."));
    if (const double cap = parser.value(u"max-budget-usd"_s).toDouble();
        parser.isSet(u"max-budget-usd"_s) && (cap <= 0 || !qIsFinite(cap)))
        problems.append(CommandLine::tr("--max-budget-usd must be a number above 0."));
    if (parser.isSet(u"continue"_s) && parser.isSet(u"resume"_s))
        problems.append(CommandLine::tr("--continue and --resume cannot both be given."));

    for (const QString &option : applyOptions()) {
        if (parser.isSet(option))
            problems.append(CommandLine::tr("--%1 is for systole draft apply.").arg(option));
    }
    if (!parser.isSet(u"print"_s) && parser.isSet(u"output-format"_s))
        problems.append(CommandLine::tr("--output-format needs -p."));
    problems.removeAll(QString());
    return problems.join(u'\n');
}

Result<CommandLine> draftCommandFrom(const QCommandLineParser &parser)
{
    const QStringList words = parser.positionalArguments();
    const auto verb = draftVerbNames.value(words.value(1));
    const auto isMisplaced = [verb](const QString &option) {
        return verb != DraftCommandLine::Verb::Apply || !applyOptions().contains(option);
    };
    if (!verb || words.size() != 3 || std::ranges::any_of(parser.optionNames(), isMisplaced))
        return fail(ErrorKind::InvalidInput,
                    CommandLine::tr("Usage: systole draft diff|discard SESSION_ID, or systole draft apply "
                                    "[--allow-protected] [--skip-unfit] [--with-ignored] SESSION_ID."));
    return CommandLine{.draft =
                           DraftCommandLine{*verb, words.last().trimmed(), parser.isSet(u"allow-protected"_s),
                                            parser.isSet(u"skip-unfit"_s), parser.isSet(u"with-ignored"_s)}};
}

/// `words` are the arguments after "draft run".
Result<CommandLine> draftRunFrom(const QStringList &words)
{
    const qsizetype separator = words.indexOf(u"--");
    if (separator < 0 || separator > 1 || separator + 1 == words.size())
        return fail(ErrorKind::InvalidInput,
                    CommandLine::tr("Usage: systole draft run [SESSION_ID] -- PROGRAM [ARGUMENTS]."));
    return CommandLine{.draft = DraftCommandLine{.verb = DraftCommandLine::Verb::Run,
                                                 .sessionId = words.first(separator).value(0).trimmed(),
                                                 .program = words.sliced(separator + 1)}};
}

Result<CommandLine> setUpCommandFrom(const QCommandLineParser &parser)
{
    QStringList words = parser.positionalArguments();
    const bool needsServer = words.first() == u"mcp";
    const QString server = needsServer && words.size() == 3 ? words.takeLast() : QString();
    const auto verb = setUpVerbNames.value(words.join(u' '));
    if (!verb || (needsServer && server.isEmpty()))
        return fail(ErrorKind::InvalidInput, CommandLine::tr("Usage: systole mcp login|logout SERVER."));
    return CommandLine{.setUp = SetUpCommandLine{*verb, server}, .overrides = overridesFrom(parser)};
}

Result<CommandLine> jobCommandFrom(const QCommandLineParser &parser)
{
    using enum JobCommandLine::Verb;
    const QStringList words = parser.positionalArguments();
    const auto verb = jobVerbNames.value(words.value(1));
    if (!verb || (verb != Run && words.size() > 3) || (verb != List && verb != Status && words.size() < 3))
        return fail(ErrorKind::InvalidInput,
                    CommandLine::tr("Usage: systole job list|status [NAME], systole job run NAME "
                                    "[ARGUMENTS], or systole job schedule|unschedule NAME."));
    if (const QString problem = problemWithValues(parser); !problem.isEmpty())
        return fail(ErrorKind::InvalidInput, problem);
    return CommandLine{.job = JobCommandLine{*verb, words.value(2), words.mid(3)},
                       .overrides = overridesFrom(parser)};
}

/// Returns nullopt unless the first word is a command. On its own, such a word names a folder if that exists.
std::optional<Result<CommandLine>> subcommandFrom(const QCommandLineParser &parser)
{
    const QStringList words = parser.isSet(u"print"_s) ? QStringList() : parser.positionalArguments();
    const auto startsWith = [&words](QStringView command) {
        return words.value(0) == command && (words.size() > 1 || !QFileInfo(words.first()).isDir());
    };
    if (startsWith(u"draft"))
        return draftCommandFrom(parser);
    if (startsWith(u"job"))
        return jobCommandFrom(parser);
    if (startsWith(u"mcp") || (words.size() == 1 && setUpVerbNames.value(words.first())))
        return setUpCommandFrom(parser);
    return std::nullopt;
}

bool hasOptionsOfItsOwn(const QCommandLineParser &parser, const QStringList &exceptions = {})
{
    const QStringList choosingSession{u"c"_s, u"continue"_s, u"r"_s, u"resume"_s};
    return std::ranges::any_of(parser.optionNames(), [&](const QString &name) {
        return !choosingSession.contains(name) && !exceptions.contains(name);
    });
}

/// Moves a prompt such as "- fix this" or "--help prints nothing" behind "--", so that the parser does not
/// read it as an option.
QStringList withPromptGuarded(QStringList arguments)
{
    static const QRegularExpression prose(uR"(\A-[^=\s]*\s)"_s);
    const qsizetype flag = std::max(arguments.indexOf(u"-p"), arguments.indexOf(u"--print"));
    if (flag >= 0 && prose.match(arguments.value(flag + 1)).hasMatch() && !arguments.contains(u"--")) {
        const QString prompt = arguments.takeAt(flag + 1);
        arguments << u"--"_s << prompt;
    }
    return arguments;
}

} // namespace

Result<CommandLine> CommandLine::parse(const QStringList &arguments)
{
    if (arguments.value(1) == u"draft" && arguments.value(2) == u"run")
        return draftRunFrom(arguments.sliced(3));
    if (arguments.value(1) == u"serve" && (arguments.size() > 2 || !QFileInfo(u"serve"_s).isDir())) {
        const auto verb = serveVerbNames.value(arguments.sliced(2).join(u' '));
        if (!verb)
            return fail(ErrorKind::InvalidInput, tr("Usage: systole serve --stdio|--stop."));
        return CommandLine{.serve = verb};
    }
    QCommandLineParser parser;
    parser.addOptions(options());
    if (!parser.parse(withPromptGuarded(arguments)))
        return fail(ErrorKind::InvalidInput, tr("%1 See systole --help.").arg(parser.errorText()));
    if (parser.isSet(u"help"_s))
        return CommandLine{.information = helpText()};
    if (parser.isSet(u"version"_s))
        return CommandLine{.information = u"Systole %1"_s.arg(version())};
    if (auto command = subcommandFrom(parser))
        return *command;
    if (parser.positionalArguments().size() > 1)
        return fail(ErrorKind::InvalidInput,
                    tr("There are too many arguments. Put quotes around one that has spaces."));
    if (const QString problem = problemWithValues(parser); !problem.isEmpty())
        return fail(ErrorKind::InvalidInput, problem);

    const bool headless = parser.isSet(u"print"_s);
    const QString argument = parser.positionalArguments().value(0);
    // As with "draft", a folder of this name is opened, unless an option shows that the command is meant.
    if (!headless && argument == u"doctor" && (parser.isSet(u"live"_s) || !QFileInfo(argument).isDir()))
        return CommandLine{.doctor = DoctorCommandLine{parser.isSet(u"live"_s)},
                           .overrides = overridesFrom(parser)};
    if (parser.isSet(u"live"_s))
        return fail(ErrorKind::InvalidInput, tr("--%1 is for systole doctor.").arg(u"live"_s));
    const SessionChoice session = sessionFrom(parser, headless ? u"."_s : argument);
    if (!session.host().isEmpty() && hasOptionsOfItsOwn(parser, {u"new-window"_s}))
        return fail(ErrorKind::InvalidInput,
                    tr("A session on %1 takes its options from the settings there. Only --continue, --resume "
                       "and --new-window can be given here.")
                        .arg(session.host()));
    return CommandLine{
        .headless = headless,
        .prompt = headless ? argument : QString(),
        .session = session,
        .outputFormat =
            outputFormatNames.value(parser.value(u"output-format"_s)).value_or(OutputFormat::Text),
        .verbose = parser.isSet(u"verbose"_s),
        .partialMessages = parser.isSet(u"include-partial-messages"_s),
        .overrides = overridesFrom(parser),
        .needsOwnWindow = hasOptionsOfItsOwn(parser)};
}

} // namespace systole
