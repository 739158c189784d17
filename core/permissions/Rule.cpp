#include "core/permissions/Rule.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// `pattern` with `*` for any text.
QString starExpression(const QString &pattern)
{
    QStringList pieces = pattern.split(u'*');
    for (QString &piece : pieces)
        piece = QRegularExpression::escape(piece);
    return pieces.join(u".*");
}

QRegularExpression wholeMatch(const QString &expression)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(expression),
                              QRegularExpression::DotMatchesEverythingOption);
}

QRegularExpression commandExpression(const QString &pattern)
{
    const bool takesAnyArguments = pattern.endsWith(u" *") || pattern.endsWith(u":*");
    return wholeMatch(takesAnyArguments ? starExpression(pattern.chopped(2)) + u"(?: .*)?"_s
                                        : starExpression(pattern));
}

QString absolutePattern(QString pattern, const QString &baseFolder, Rule::Effect effect,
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
        || (effect != Rule::Effect::Allow && !pattern.startsWith(u"./") && !pattern.startsWith(u"../"));
    return under(folders.project, atAnyDepth ? u"**/"_s + pattern : pattern);
}

} // namespace

Result<Rule> Rule::parse(const RuleText &text, Effect effect, const Folders &folders)
{
    static const QRegularExpression shape(uR"(\A([\w*-]+)(?:\((.+)\))?\z)"_s,
                                          QRegularExpression::DotMatchesEverythingOption);
    const auto invalid = [&text] {
        return fail(
            ErrorKind::InvalidInput,
            QCoreApplication::translate("Rule", "%1: “%2” is not a valid rule. Write Tool or Tool(pattern).")
                .arg(text.origin, text.text));
    };
    const QRegularExpressionMatch match = shape.match(text.text.trimmed());
    const QString tool = match.captured(1);
    const QString pattern = match.captured(2).trimmed();
    if (!match.hasMatch() || (effect == Effect::Allow && tool.contains(u'*') && !tool.startsWith(u"mcp__")))
        return invalid();

    Rule rule;
    rule.m_text = text.text;
    rule.m_effect = effect;
    rule.m_tool = wholeMatch(starExpression(tool));
    rule.m_hasPattern = match.hasCaptured(2) && !(tool == u"Bash" && pattern == u'*');
    if (rule.m_hasPattern && tool == u"Bash") {
        rule.m_command = commandExpression(pattern);
    } else if (rule.m_hasPattern && (tool == u"Read" || tool == u"Edit")) {
        // A folder's name covers all that is in it, and "folder/**" the folder too.
        QString absolute = absolutePattern(pattern, text.baseFolder, effect, folders);
        if (absolute.endsWith(u"/**"))
            absolute.chop(3);
        rule.m_paths = {GlobPattern(absolute), GlobPattern(QString(absolute + u"/**"_s))};
        if (!rule.m_paths.first().isValid())
            return invalid();
    }
    return rule;
}

bool Rule::coversAllOf(const QString &tool) const
{
    return !m_hasPattern && m_tool.match(tool).hasMatch();
}

bool Rule::matchesPath(const QString &family, const QString &path) const
{
    return m_tool.match(family).hasMatch()
        && std::ranges::any_of(m_paths,
                               [&path](const GlobPattern &pattern) { return pattern.matches(path); });
}

bool Rule::matchesCommand(const CommandPart &part) const
{
    return m_command && (part.understood || m_effect != Effect::Allow)
        && m_command->match(part.text).hasMatch();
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
