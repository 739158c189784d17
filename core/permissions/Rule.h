#pragma once

#include "core/base/GlobPattern.h"
#include "core/permissions/Action.h"
#include "core/settings/Settings.h"

namespace systole {

/// `Tool` or `Tool(pattern)`; docs/permissions.md has the syntax.
class Rule
{
public:
    struct Folders {
        QString project;
        QString home;
    };

    static Result<Rule> parse(const RuleText &text, RuleEffect effect, const Folders &folders);

    /// The name in the rules that let a command run there: "Bash", "Network" or "Unsandboxed".
    static QString familyFor(Confinement confinement);

    QString text() const { return m_text.text; }
    RuleText::Source source() const { return m_text.source; }
    bool isManaged() const { return m_text.source == RuleText::Source::Managed; }
    bool names(const QString &family) const { return m_tool.match(family).hasMatch(); }
    bool isExact() const { return m_isExact; }
    bool hasCommandPattern() const { return m_command.has_value(); }
    /// Absolute, and empty if the rule has none.
    QString pathPattern() const { return m_pathPattern; }

    /// Whether it has no pattern, and names `tool`.
    bool coversAllOf(const QString &tool) const { return !m_hasPattern && names(tool); }

    /// `family` is "Read" or "Edit"; `path` is absolute.
    bool matchesPath(const QString &family, const QString &path) const;
    /// Whether it could match something in `folder`.
    bool reachesInto(const QString &folder) const;

    bool matchesCommand(const CommandPart &part) const;
    bool matchesSubject(const Action &action) const;
    /// Whether it names the subject itself, and no pattern that fits it.
    bool matchesExactly(const Action &action) const { return m_isExact && matchesSubject(action); }
    bool matchesParameter(const Action &action) const;

private:
    /// From a pattern such as "timeout:*".
    struct Parameter {
        QString name;
        QRegularExpression value;
    };

    void setSubjectPattern(const QString &tool, const QString &pattern);
    void setPathPattern(const QString &absolute);

    RuleText m_text;
    RuleEffect m_effect = RuleEffect::Deny;
    QRegularExpression m_tool;
    bool m_hasPattern = false;
    std::optional<QRegularExpression> m_command;
    std::optional<QRegularExpression> m_subject;
    bool m_isExact = false;
    QString m_pathPattern;
    QList<GlobPattern> m_paths;
    std::optional<Parameter> m_parameter;
};

/// Returns the name of the built-in tool or family of rules that `name` spells in any case, or else nothing.
std::optional<QString> knownRuleName(const QString &name);

/// A host as rules and requests are compared: in lower case and ASCII, without a final dot.
QString canonicalHost(const QString &host);

/// Splits the value of --allowedTools at the commas and spaces outside parentheses.
QStringList splitRuleList(const QString &list);

} // namespace systole
