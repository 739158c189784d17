#include "core/shell/CommandEffects.h"

#include "core/shell/GitCall.h"
#include "core/shell/ReadOnlyCommands.h"
#include "core/shell/Wrappers.h"
#include "core/shell/WritingCommands.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = PathUse::Kind;

constexpr qsizetype maxPathLength = 4096;
/// Prefixes an argument whose value is unknown. U+FFFF is a noncharacter, so no real argument starts with it.
constexpr QChar unknown(0xFFFF);

/// Returns `argument` or, for an option, the option's value, which may be a path.
QString valueIn(const QString &argument)
{
    static const QRegularExpression option(uR"(\A-[\w-]*=?)"_s);
    return QString(argument).remove(option);
}

CommandPart::Git gitUseOf(const GitCall &call, const std::optional<ReadEffects> &reading, bool namesRevisions)
{
    using enum CommandPart::Git;
    if (!reading)
        return call.writesToGitFolder() ? Writes : NotUsed;
    if (reading->shows == ReadEffects::Shows::Tracked)
        return namesRevisions ? ReadsHistory : ReadsTracked;
    return reading->shows == ReadEffects::Shows::History ? ReadsHistory : Reads;
}

/// Works out a command's effects in one folder.
class EffectsIn
{
public:
    EffectsIn(const QString &folder, CommandPart &part, const CommandAnalysis::Surroundings &surroundings)
        : m_folder(folder)
        , m_part(part)
        , m_surroundings(surroundings)
    {
    }

    void addProgram(const QList<ShellWord> &words)
    {
        QStringList arguments;
        for (const ShellWord &word : words)
            arguments += expanded(word);
        for (const qsizetype start : possibleStarts(arguments, 0))
            addCall(arguments.sliced(start), start == 0);
        if (textsOf(words).contains(u"rm"))
            addEmptiedFolders(words);
    }

    void addRedirection(const ShellCommand::Redirection &redirection)
    {
        for (const QString &target : expanded(redirection.target))
            add({.kind = redirection.writes ? Kind::Change : Kind::Read,
                 .named = target,
                 .byRedirection = true});
    }

private:
    QStringList expanded(const ShellWord &word)
    {
        const auto arguments = expandWord(
            word, {m_folder, m_surroundings.home, m_surroundings.hostPath, m_surroundings.workspace.files()});
        m_part.readOnly &= arguments.has_value();
        // Even `echo` lists what a wildcard matches.
        for (const QString &match :
             arguments && *arguments != QStringList{word.text} ? *arguments : QStringList())
            add({Kind::List, match});
        return arguments.value_or(QStringList{unknown + word.text});
    }

    void addCall(const QStringList &written, bool isTheProgram)
    {
        const bool isGit = programName(written) == u"git";
        const GitCall call = isGit ? GitCall::of(written) : GitCall{written};
        const auto reading = readEffectsOf(call.arguments);
        m_part.readOnly &= reading && !call.isConfigured && isTheProgram;

        QList<PathUse> uses = reading ? reading->paths : pathsTouchedBy(written);
        for (const QString &argument : reading || !isTheProgram ? QStringList() : written)
            uses.append({Kind::Mention, valueIn(argument)});
        bool namesRevisions = false;
        for (PathUse &use : uses) {
            const bool isHead = use.named == u"HEAD";
            if (isGit && !use.named.startsWith(u'/'))
                use.named.prepend(call.folder + u'/');
            const FileStatus::Kind found = m_surroundings.workspace.status(add(use)).kind;
            namesRevisions |= found == FileStatus::Kind::Missing && !isHead;
            m_part.readOnly &= !reading || !reading->opensFolders || found != FileStatus::Kind::Folder;
        }

        if (isGit) {
            m_part.git = std::max(m_part.git, gitUseOf(call, reading, namesRevisions));
            m_part.gitFolders.append(resolved({Kind::List, call.folder}).real);
        }
    }

    /// Treats `rm -r folder/*` like `rm -r folder`, since both destroy the folder's contents.
    void addEmptiedFolders(const QList<ShellWord> &words)
    {
        static const QRegularExpression recursive(uR"(\A-[a-zA-Z]*[rR][a-zA-Z]*|--recursive\z)"_s);
        static const QRegularExpression everything(uR"((\A|/)\K\*+/?\z)"_s);
        for (const ShellWord &word : textsOf(words).indexOf(recursive) > 0 ? words : QList<ShellWord>()) {
            const QStringList patterns =
                expandBraces(word.pattern.value_or(QString())).value_or(QStringList());
            for (QString &pattern : patterns.filter(everything)) {
                for (const QString &folder : expanded({.pattern = pattern.replace(everything, u"."_s)}))
                    add({Kind::Remove, folder});
            }
        }
    }

    /// Resolves `use` and adds it to the part. Returns the real path.
    QString add(const PathUse &use)
    {
        if (use.named.isEmpty() || (use.kind == Kind::Mention && use.named.size() > maxPathLength))
            return {};
        return m_part.paths.emplace_back(resolved(use)).real;
    }

    PathUse resolved(PathUse use) const
    {
        if (use.named.contains(unknown) || (m_folder.isEmpty() && !use.named.startsWith(u'/'))) {
            use.named.remove(unknown);
            return use;
        }
        const QString path =
            m_surroundings.hostPath(use.named.startsWith(u'/') ? use.named : m_folder + u'/' + use.named);
        // Removing a symlink leaves its target alone.
        const QString name = path.section(u'/', -1);
        const bool keepsLink = use.kind == Kind::Remove && !name.isEmpty() && name != u'.' && name != u"..";
        const auto real = m_surroundings.workspace.resolve(keepsLink ? path.chopped(name.size()) : path);
        use.named = QDir::cleanPath(path);
        use.real = !real ? QString() : keepsLink ? QDir(*real).filePath(name) : *real;
        return use;
    }

    QString m_folder;
    CommandPart &m_part;
    const CommandAnalysis::Surroundings &m_surroundings;
};

} // namespace

void addEffects(CommandPart &part, const ShellCommand &command, qsizetype program,
                const CommandAnalysis::Surroundings &surroundings)
{
    part.readOnly = true;
    for (const QString &folder : command.folders) {
        EffectsIn effects(folder, part, surroundings);
        effects.addProgram(command.words.mid(program));
        for (const ShellCommand::Redirection &redirection : command.redirections)
            effects.addRedirection(redirection);
    }
}

} // namespace systole
