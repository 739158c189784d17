#include "core/shell/CommandAnalysis.h"

#include "core/base/Text.h"
#include "core/shell/CommandEffects.h"
#include "core/shell/GitCall.h"
#include "core/shell/Wrappers.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxScriptDepth = 3;

QStringList aliasesOf(const QStringList &words, qsizetype program)
{
    QStringList aliases;
    for (const qsizetype start : possibleStarts(words, program)) {
        QStringList command = words.sliced(start);
        aliases.append(command.join(u' '));
        command.first() = programName(command);
        aliases.append(command.join(u' '));
        if (command.first() == u"git")
            aliases.append(GitCall::of(command).arguments.join(u' '));
    }
    return aliases;
}

/// Returns false if `word` has a wildcard, a brace or a variable, since it could then name any program.
bool isPlainName(const ShellWord &word)
{
    static const QRegularExpression expands(uR"([*?{]|\[.*\])"_s);
    return word.certain && !word.pattern->contains(expands);
}

CommandPart partOf(const ShellCommand &command, const CommandAnalysis::Surroundings &surroundings)
{
    const QStringList all = textsOf(command.words);
    const Unwrapped unwrapped = unwrap(all);
    CommandPart part{command.source, command.start, command.source.size(), all.mid(unwrapped.program)};
    part.needsExactRule = runsAnother(part.words);
    part.opaque = !std::ranges::all_of(command.words.mid(0, unwrapped.program + 1), isPlainName)
        || (part.needsExactRule && !std::ranges::all_of(command.words, &ShellWord::certain));
    if (unwrapped.getsMoreArguments)
        part.words.append(u"…"_s);
    part.names = {all.join(u' '), part.words.join(u' ')};
    part.aliases = aliasesOf(all, unwrapped.program) << command.source;

    const auto isHarmless = [](const ShellWord &word) { return isHarmlessAssignment(word.text); };
    // A first word that contains a space, such as a quoted "git status", could name any program.
    const bool isKnown = command.isPlain && !part.opaque && !part.words.value(0).contains(u' ')
        && std::ranges::all_of(command.words + command.assignments, &ShellWord::certain);
    part.understood = isKnown
        && (all.isEmpty() ? command.assignments.isEmpty()
                          : std::ranges::all_of(command.assignments, isHarmless));
    // With a space in a value, the joined text could also be read as other words.
    if (const QStringList texts = textsOf(command.assignments);
        isKnown && !all.isEmpty() && texts.filter(u" "_s).isEmpty())
        part.assignments = texts.join(u' ');
    addEffects(part, command, unwrapped.program, surroundings);
    part.readOnly &= part.understood && !unwrapped.getsMoreArguments;
    return part;
}

CommandAnalysis analyse(const QString &line, const QStringList &folders,
                        const CommandAnalysis::Surroundings &surroundings, int depth);

/// Returns the parts of the script that `command` passes to a shell. Marks `outer` as opaque if that script
/// cannot be determined.
QList<CommandPart> inlineParts(CommandPart &outer, const ShellCommand &command,
                               const CommandAnalysis::Surroundings &surroundings, int depth)
{
    const QStringList all = textsOf(command.words);
    QList<CommandPart> parts;
    for (const qsizetype start : possibleStarts(all, unwrap(all).program)) {
        const auto script = inlineScriptIn(all.sliced(start));
        if (!script)
            continue;
        outer.needsExactRule |= !script->isFile;
        const QList<ShellWord> words = command.words.mid(start + script->first, script->count);
        if (words.isEmpty() || depth == maxScriptDepth || !std::ranges::all_of(words, &ShellWord::certain))
            outer.opaque = true;
        else if (!script->isFile && !isBlank(textsOf(words).join(u' ')))
            parts += analyse(textsOf(words).join(u' '), command.folders, surroundings, depth + 1).parts;
    }
    for (CommandPart &part : parts) {
        part.start = outer.start;
        part.length = outer.length;
    }
    return parts;
}

CommandAnalysis analyse(const QString &line, const QStringList &folders,
                        const CommandAnalysis::Surroundings &surroundings, int depth)
{
    const ShellScript script =
        ShellScript::of(parseShell(line).value_or(Statements()), folders, surroundings.home);
    CommandAnalysis analysis{.exitOneMeansNo = script.exitOneMeansNo};
    for (const ShellCommand &command : script.commands) {
        CommandPart part = partOf(command, surroundings);
        const QList<CommandPart> inner = inlineParts(part, command, surroundings, depth);
        analysis.parts << part << inner;
    }
    if (analysis.parts.isEmpty())
        analysis.parts.append({.source = line.trimmed(),
                               .length = line.size(),
                               .aliases = {line.trimmed()},
                               .opaque = true,
                               .unparsed = true});
    return analysis;
}

} // namespace

CommandAnalysis CommandAnalysis::of(const QString &line, const Surroundings &surroundings)
{
    return analyse(line, {surroundings.folder}, surroundings, 0);
}

} // namespace systole
