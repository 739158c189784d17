#include "core/permissions/Rule.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/permissions/McpNames.h"
#include "core/platform/RealPath.h"

#include <QCoreApplication>
#include <QDir>
#include <QUrl>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Converts `pattern` to a regular expression in which each `*` matches any text.
QString starExpression(const QString &pattern, QStringView star = u".*")
{
    QStringList pieces = pattern.split(u'*');
    for (QString &piece : pieces)
        piece = QRegularExpression::escape(piece);
    return pieces.join(star);
}

/// Only a lone or leading star matches dots. Otherwise "example.*" would match example.evil.com.
QString hostExpression(const QString &pattern)
{
    if (pattern == u'*' || pattern.startsWith(u"*."))
        return u".*"_s + starExpression(pattern.sliced(1), u"[^.]*");
    return starExpression(pattern, u"[^.]*");
}

/// An MCP server's name covers all of its tools.
QRegularExpression toolExpression(const QString &tool, RuleEffect effect)
{
    const auto server = mcpServerIn(tool);
    if (!server)
        return wholeMatch(starExpression(tool));
    const QString rest = tool.sliced(mcpMark.size() + server->size());
    const QString name = server->contains(u'*') ? tool : mcpPrefix(*server) + rest;
    const QString named = starExpression(name.contains(u'*') ? name : shortToolName(name))
        + (rest.isEmpty() ? u"(__.*)?"_s : QString());
    if (effect == RuleEffect::Allow || !name.contains(u'*'))
        return wholeMatch(named);
    // The pattern may refer to the part of a long name that shortToolName() has cut off.
    return wholeMatch(named + u'|' + shortenedNamesExpression(name.section(u'*', 0, 0)));
}

QRegularExpression commandExpression(const QString &pattern)
{
    static const QRegularExpression spaces(uR"((\\ )+)"_s);
    const bool takesAnyArguments = pattern.endsWith(u" *") || pattern.endsWith(u":*");
    const QString words =
        starExpression(takesAnyArguments ? pattern.chopped(2).trimmed() : pattern).replace(spaces, u" +"_s);
    return wholeMatch(takesAnyArguments ? words + u"(?: .*)?"_s : words);
}

/// Returns `pattern` together with variants in which symlinks are resolved. For a pattern that matches at any
/// depth, only a symlink in the project's root is resolved.
QStringList withLinksFollowed(const QString &pattern)
{
    // The rule and the file's name may use different Unicode forms of an accented letter.
    QStringList patterns{pattern, pattern.normalized(QString::NormalizationForm_C),
                         pattern.normalized(QString::NormalizationForm_D)};
    for (const QString &named : {pattern, QString(pattern).replace(u"/**/"_s, u"/"_s)}) {
        const QString start = GlobPattern::fixedStart(named);
        if (const QString real = realPath(start); real != start)
            patterns.append(GlobPattern::escape(real) + named.mid(GlobPattern::escape(start).size()));
    }
    patterns.removeDuplicates();
    return patterns;
}

QString absolutePattern(QString pattern, const QString &baseFolder, RuleEffect effect,
                        const Rule::Folders &folders)
{
    const auto under = [](const QString &folder, const QString &rest) {
        return QDir::cleanPath(GlobPattern::escape(folder) + u'/' + rest);
    };
    if (pattern.startsWith(u"//"))
        return QDir::cleanPath(pattern.sliced(1));
    if (pattern.startsWith(u"~/"))
        return under(folders.home, pattern.sliced(2));
    if (pattern.startsWith(u'/'))
        return under(baseFolder, pattern);
    if (pattern.endsWith(u'/'))
        pattern.chop(1);
    const bool isBareName = !pattern.contains(u'/');
    const bool atAnyDepth = isBareName
        || (effect != RuleEffect::Allow && !pattern.startsWith(u"./") && !pattern.startsWith(u"../"));
    return under(folders.project, atAnyDepth ? u"**/"_s + pattern : pattern);
}

} // namespace

Result<Rule> Rule::parse(const RuleText &text, RuleEffect effect, const Folders &folders)
{
    static const QRegularExpression shape(uR"(\A([\w*-]+)(?:\((.+)\))?\z)"_s,
                                          QRegularExpression::DotMatchesEverythingOption);
    const auto invalid = [&text] {
        return fail(
            ErrorKind::InvalidInput,
            QCoreApplication::translate("Rule", "%1: “%2” is not a valid rule. Write Tool or Tool(pattern).")
                .arg(text.place, text.text));
    };
    const QRegularExpressionMatch match = shape.match(text.text.trimmed());
    QString tool = currentToolName(match.captured(1));
    const QString pattern = match.captured(2).trimmed();
    if (!match.hasMatch() || (effect == RuleEffect::Allow && tool.contains(u'*') && !mcpServerIn(tool)))
        return invalid();

    // A deny or ask rule is surely meant to apply even if its name has the wrong letter case.
    if (effect != RuleEffect::Allow)
        tool = currentToolName(knownRuleName(tool).value_or(tool));
    // Other agents ignore a path pattern on these tools, but a deny or ask rule is surely meant to apply.
    static const QHash<QString, QString> families{{u"Write"_s, u"Edit"_s},
                                                  {u"NotebookEdit"_s, u"Edit"_s},
                                                  {u"Glob"_s, u"Read"_s},
                                                  {u"Grep"_s, u"Read"_s}};
    if (effect != RuleEffect::Allow && !pattern.isEmpty())
        tool = families.value(tool, tool);
    const bool isForCommands = tool == familyFor(Confinement::Sandbox)
        || tool == familyFor(Confinement::Network) || tool == familyFor(Confinement::Outside);

    Rule rule;
    rule.m_text = text;
    rule.m_effect = effect;
    rule.m_tool = toolExpression(tool, effect);
    rule.m_hasPattern = match.hasCaptured(2) && (!isForCommands || pattern != u'*');
    if (effect != RuleEffect::Allow && pattern.contains(u':'))
        rule.m_parameter = Parameter{pattern.section(u':', 0, 0).trimmed(),
                                     wholeMatch(starExpression(pattern.section(u':', 1).trimmed()))};
    const bool isForHosts = tool == familyFor(Confinement::Network)
        && (pattern.startsWith(u"domain:") || pattern.startsWith(u"port:"));
    if (rule.m_hasPattern && isForCommands && !isForHosts) {
        rule.m_command = commandExpression(pattern);
        rule.m_commandPattern = pattern;
        rule.m_isExact = !pattern.contains(u'*');
    } else if (rule.m_hasPattern && (tool == u"Read" || tool == u"Edit")) {
        rule.setPathPattern(pattern, folders);
        if (!GlobPattern(rule.m_pathPattern).isValid())
            return invalid();
    } else if (rule.m_hasPattern) {
        rule.setSubjectPattern(tool, pattern);
    }
    return rule;
}

void Rule::setSubjectPattern(const QString &tool, const QString &pattern)
{
    m_isExact = !pattern.contains(u'*');
    if (tool == u"Skill") // A rule with a skill's name must match whatever the arguments are.
        m_subject = commandExpression(pattern.contains(u' ') || pattern.endsWith(u":*") ? pattern
                                                                                        : pattern + u" *"_s);
    else if (tool == u"Agent")
        m_subject = wholeMatch(starExpression(pattern));
    else if (tool == familyFor(Confinement::Network))
        m_subject = wholeMatch(pattern.section(u':', 0, 0) + u':'
                               + hostExpression(canonicalHost(pattern.section(u':', 1).trimmed())));
    else if (tool == u"WebFetch" && pattern.startsWith(u"domain:"))
        m_subject = wholeMatch(hostExpression(canonicalHost(pattern.section(u':', 1).trimmed())));
}

/// A folder's name also matches everything in the folder, and "folder/**" also matches the folder itself.
void Rule::setPathPattern(const QString &pattern, const Folders &folders)
{
    m_isException = m_effect != RuleEffect::Allow && pattern.startsWith(u'!');
    m_isRelative = !pattern.startsWith(u'/') && !pattern.startsWith(u"~/");
    const QString absolute =
        absolutePattern(pattern.sliced(m_isException ? 1 : 0), m_text.baseFolder, m_effect, folders);
    if (m_isException) {
        m_pathPattern = absolute;
        return;
    }
    m_pathPattern = absolute.endsWith(u"/**") ? absolute.chopped(3) : absolute;
    for (const QString &each :
         m_effect == RuleEffect::Allow ? QStringList{m_pathPattern} : withLinksFollowed(m_pathPattern))
        m_paths << GlobPattern(each) << GlobPattern(QString(each + u"/**"_s));
}

void Rule::except(const Rule &exception)
{
    static const QRegularExpression line(uR"(:\d+\z)"_s);
    const auto fileOf = [](const Rule &rule) { return QString(rule.m_text.place).remove(line); };
    if (!m_isRelative || m_tool != exception.m_tool || fileOf(*this) != fileOf(exception))
        return;
    m_exceptions.append(GlobPattern(exception.m_pathPattern));
    m_exceptionKey += u"\n!"_s + exception.m_pathPattern;
}

QString Rule::familyFor(Confinement confinement)
{
    return confinement == Confinement::Sandbox ? u"Bash"_s
        : confinement == Confinement::Network  ? u"Network"_s
                                               : u"Unsandboxed"_s;
}

bool Rule::matchesPath(const QString &family, const QString &path) const
{
    const auto matches = [&path](const GlobPattern &pattern) { return pattern.matches(path); };
    if (path.isEmpty() || m_paths.isEmpty() || !names(family) || std::ranges::none_of(m_paths, matches))
        return false;
    // An exception does not reach into a folder that the rule covers as a whole.
    return std::ranges::none_of(m_exceptions, matches) || matchesPath(family, path.section(u'/', 0, -2));
}

bool Rule::reachesInto(const QString &folder) const
{
    const QString start = GlobPattern::fixedStart(m_pathPattern);
    return !m_paths.isEmpty() && (isWithin(start, folder) || isWithin(folder, start));
}

bool Rule::matchesCommand(const CommandPart &part) const
{
    if (!m_command)
        return !m_hasPattern;
    if (m_effect != RuleEffect::Allow)
        return (part.names + part.aliases).indexOf(*m_command) >= 0;
    if (!m_isExact && part.needsExactRule)
        return false;
    // An assignment can load other code, so a wildcard never stands for one.
    if (!part.assignments.isEmpty() && m_commandPattern.startsWith(part.assignments + u' '))
        return m_command->match(part.assignments + u' ' + part.names.first()).hasMatch();
    return part.understood && part.names.indexOf(*m_command) >= 0;
}

bool Rule::matchesSubject(const Action &action) const
{
    return m_subject && names(action.tool) && m_subject->match(action.subject).hasMatch();
}

bool Rule::matchesParameter(const Action &action) const
{
    return m_parameter && action.parameters.contains(m_parameter->name) && names(action.tool)
        && m_parameter->value.match(action.parameters[m_parameter->name]).hasMatch();
}

QString currentToolName(const QString &name)
{
    static const QHash<QString, QString> renamed{{u"MultiEdit"_s, u"Edit"_s},
                                                 {u"apply_patch"_s, u"Edit"_s},
                                                 {u"Task"_s, u"Agent"_s},
                                                 {u"LS"_s, u"Glob"_s},
                                                 {u"BashOutput"_s, u"TaskOutput"_s},
                                                 {u"KillBash"_s, u"TaskStop"_s},
                                                 {u"KillShell"_s, u"TaskStop"_s},
                                                 {u"SlashCommand"_s, u"Skill"_s}};
    return renamed.value(name, name);
}

std::optional<QString> knownRuleName(const QString &name)
{
    static const QStringList names =
        u"Read Edit Write Glob Grep Bash Network Unsandboxed TaskStop TodoWrite AskUserQuestion ExitPlanMode "
        "WebFetch WebSearch NotebookEdit Agent Task Skill MultiEdit TaskOutput ToolSearch DraftDiff "

        "TaskCreate TaskUpdate TaskList TaskGet SendMessage"_s.split(u' ');
    const auto known = std::ranges::find_if(
        names, [&name](const QString &each) { return each.compare(name, Qt::CaseInsensitive) == 0; });
    return known == names.end() ? std::nullopt : std::optional(*known);
}

QString canonicalHost(const QString &host)
{
    QStringList labels = host.toLower().remove(u'[').remove(u']').split(u'.', Qt::SkipEmptyParts);
    for (QString &label : labels) {
        const QByteArray ascii = QUrl::toAce(label);
        label = ascii.isEmpty() ? label : QString::fromLatin1(ascii);
    }
    return labels.join(u'.');
}

QStringList splitRuleList(const QString &list)
{
    QStringList rules{QString()};
    int depth = 0;
    for (const QChar character : list) {
        depth += character == u'(' ? 1 : character == u')' ? -1 : 0;
        if (depth == 0 && (character == u',' || character.isSpace()))
            rules.append(QString());
        else
            rules.last() += character;
    }
    rules.removeAll(QString());
    return rules;
}

} // namespace systole
