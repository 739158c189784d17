#include "core/shell/ReadOnlyCommands.h"

#include "core/base/EnumNames.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = PathUse::Kind;

constexpr auto operandNames =
    enumNames<Kind>({{Kind::List, u"list"}, {Kind::Read, u"read"}, {Kind::ReadTree, u"tree"}});

constexpr auto showsNames = enumNames<ReadEffects::Shows>(
    {{ReadEffects::Shows::Tracked, u"tracked"}, {ReadEffects::Shows::History, u"history"}});

/// An entry of resources/read-only-commands.json. docs/development.md describes the members.
struct Program {
    QString flags;
    QString valued;
    QString attached;
    QStringList longOptions;
    std::optional<QRegularExpression> eachArgument;
    std::optional<QRegularExpression> script;
    QStringList scriptOptions;
    QStringList recursiveOptions;
    std::optional<Kind> operands;
    int maxOperands = 0;
    ReadEffects::Shows shows = ReadEffects::Shows::Names;
    QStringList historyOptions;
    bool opensFolders = false;
};

Program programFrom(const QJsonValue &json)
{
    const auto words = [&json](QStringView key) {
        return json[key].toString().split(u' ', Qt::SkipEmptyParts);
    };
    const auto expression = [&json](QStringView key) {
        return json[key].isString() ? std::optional(wholeMatch(json[key].toString())) : std::nullopt;
    };
    return {json[u"flags"].toString(),
            json[u"valued"].toString(),
            json[u"attached"].toString(),
            words(u"long"),
            expression(u"eachArgument"),
            expression(u"script"),
            words(u"scriptOptions"),
            words(u"recursiveOptions"),
            operandNames.value(json[u"operands"].toString()),
            json[u"maxOperands"].toInt(std::numeric_limits<int>::max()),
            showsNames.value(json[u"shows"].toString()).value_or(ReadEffects::Shows::Names),
            words(u"historyOptions"),
            json[u"opensFolders"].toBool()};
}

const QHash<QStringList, Program> &programs()
{
    static const QHash<QStringList, Program> table = [] {
        QHash<QStringList, Program> read;
        QHash<QString, QJsonObject> merged;
        const QJsonObject json =
            QJsonDocument::fromJson(resourceBytes(u"read-only-commands.json"_s)).object();
        for (auto entry = json.begin(); entry != json.end(); ++entry) {
            for (const QString &name : entry.key().split(u", "_s)) {
                // A program may appear in several entries, so that programs can share options.
                QJsonObject &members = merged[name];
                const QJsonObject more = entry->toObject();
                for (auto member = more.begin(); member != more.end(); ++member)
                    members.insert(member.key(), *member);
                read.insert(name.split(u' '), programFrom(members));
            }
        }
        return read;
    }();
    return table;
}

struct Arguments {
    QStringList options; ///< The names of the options, without dashes.
    QStringList operands;

    bool hasAny(const QStringList &names) const
    {
        return std::ranges::find_first_of(options, names) != options.end();
    }
};

/// Appends the option names in `argument` to `names`. Returns how many of the following arguments are the
/// option's value, or std::nullopt if the option is unknown.
std::optional<int> takeOption(const Program &program, const QString &argument, QStringList &names)
{
    if (argument.startsWith(u"--")) {
        const QString name = names.emplace_back(argument.sliced(2).section(u'=', 0, 0));
        if (program.longOptions.contains(name + u'='))
            return argument.contains(u'=') ? 0 : 1;
        return program.longOptions.contains(name) ? std::optional(0) : std::nullopt;
    }
    for (qsizetype at = 1; at < argument.size(); ++at) {
        const QChar letter = argument[at];
        names.append(letter);
        if (program.valued.contains(letter))
            return at + 1 == argument.size() ? 1 : 0;
        if (program.attached.contains(letter))
            break;
        if (!program.flags.contains(letter))
            return std::nullopt;
    }
    return 0;
}

std::optional<Arguments> parseArguments(const Program &program, const QStringList &arguments)
{
    Arguments parsed;
    for (qsizetype index = 0; index < arguments.size(); ++index) {
        const QString &argument = arguments[index];
        if (program.eachArgument && !program.eachArgument->match(argument).hasMatch())
            return std::nullopt;
        if (!argument.startsWith(u'-') || argument.size() == 1) {
            parsed.operands.append(argument);
        } else if (!program.eachArgument && argument == u"--") {
            parsed.operands += arguments.sliced(index + 1);
            break;
        } else if (!program.eachArgument) {
            const auto values = takeOption(program, argument, parsed.options);
            if (!values)
                return std::nullopt;
            index += *values;
        }
    }
    return parsed;
}

std::optional<ReadEffects> readEffectsBy(const Program &program, const QStringList &arguments)
{
    auto parsed = parseArguments(program, arguments);
    if (!parsed)
        return std::nullopt;
    QStringList &operands = parsed->operands;
    if (program.script && !operands.isEmpty() && !parsed->hasAny(program.scriptOptions)
        && !program.script->match(operands.takeFirst()).hasMatch())
        return std::nullopt;
    if (operands.size() > program.maxOperands)
        return std::nullopt;

    ReadEffects reading{.shows = parsed->hasAny(program.historyOptions) ? ReadEffects::Shows::History
                                                                        : program.shows,
                        .opensFolders = program.opensFolders};
    if (!program.operands)
        return reading;
    const Kind kind = parsed->hasAny(program.recursiveOptions) ? Kind::ReadTree : *program.operands;
    if (operands.isEmpty() && kind != Kind::Read)
        operands.append(u"."_s);
    for (const QString &operand : std::as_const(operands))
        reading.paths.append({kind, operand});
    return reading;
}

} // namespace

std::optional<ReadEffects> readEffectsOf(const QStringList &arguments)
{
    for (qsizetype length = std::min<qsizetype>(3, arguments.size()); length > 0; --length) {
        if (const auto program = programs().constFind(arguments.first(length)); program != programs().cend())
            return readEffectsBy(*program, arguments.sliced(length));
    }
    return std::nullopt;
}

} // namespace systole
