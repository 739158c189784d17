#pragma once

#include "core/base/GlobPattern.h"
#include "core/permissions/Action.h"
#include "core/settings/Settings.h"

namespace systole {

/// A permission rule of the form `Tool` or `Tool(pattern)`. docs/permissions.md describes the syntax.
class Rule
{
public:
    struct Folders {
        QString project;
        QString home;
    };

    static Result<Rule> parse(const RuleText &text, RuleEffect effect, const Folders &folders);

    /// Returns true for a deny or ask rule such as `Read(!.env.example)`. It matches nothing by itself, but
    /// takes paths out of earlier rules.
    bool isException() const { return m_isException; }
    /// Takes the paths of `exception` out of this rule, if it is a relative rule for the same tool and from
    /// the same file.
    void except(const Rule &exception);

    /// Returns the rule name that lets a command run with `confinement`: "Bash", "Network" or "Unsandboxed".
    static QString familyFor(Confinement confinement);

    QString text() const { return m_text.text; }
    RuleText::Source source() const { return m_text.source; }
    bool isManaged() const { return m_text.source == RuleText::Source::Managed; }
    /// Returns true if the rule's `Tool` part matches `family`, whatever its pattern. A family is a tool's
    /// name, or a name that covers a kind of call, such as "Edit" or "Network".
    bool names(const QString &family) const { return m_tool.match(family).hasMatch(); }
    /// Returns true if the rule has a command or subject pattern without a wildcard.
    bool isExact() const { return m_isExact; }
    bool hasCommandPattern() const { return m_command.has_value(); }
    /// Returns the absolute path pattern, or an empty string if the rule has none.
    QString pathPattern() const { return m_pathPattern; }
    /// Returns a text that differs between any two rules that match different paths.
    QString pathKey() const { return m_pathPattern + m_exceptionKey + u'\n'; }

    /// Returns true if the rule names `tool` and has no pattern.
    bool coversAllOf(const QString &tool) const { return !m_hasPattern && names(tool); }

    /// Returns true if the rule matches the absolute `path`. `family` is "Read" or "Edit".
    bool matchesPath(const QString &family, const QString &path) const;
    /// Returns true if the rule could match a path in `folder`.
    bool reachesInto(const QString &folder) const;

    /// Tests only the pattern, so check names() too. A rule without a pattern matches every command.
    bool matchesCommand(const CommandPart &part) const;
    bool matchesSubject(const Action &action) const;
    /// Returns true if the rule matches the action's subject without a wildcard.
    bool matchesExactly(const Action &action) const { return m_isExact && matchesSubject(action); }
    /// Returns true if a deny or ask rule with a pattern such as "timeout:*" matches that input of the call.
    bool matchesParameter(const Action &action) const;

private:
    /// A condition on one input parameter, from a pattern such as "timeout:*".
    struct Parameter {
        QString name;
        QRegularExpression value;
    };

    void setSubjectPattern(const QString &tool, const QString &pattern);
    void setPathPattern(const QString &pattern, const Folders &folders);

    RuleText m_text;
    RuleEffect m_effect = RuleEffect::Deny;
    QRegularExpression m_tool;
    bool m_hasPattern = false;
    std::optional<QRegularExpression> m_command;
    QString m_commandPattern;
    std::optional<QRegularExpression> m_subject;
    bool m_isExact = false;
    QString m_pathPattern;
    QList<GlobPattern> m_paths;
    bool m_isRelative = false;
    bool m_isException = false;
    QList<GlobPattern> m_exceptions;
    QString m_exceptionKey;
    std::optional<Parameter> m_parameter;
};

/// Returns the built-in tool or rule family that equals `name` ignoring case, or std::nullopt if there is
/// none.
std::optional<QString> knownRuleName(const QString &name);

/// Returns Systole's name for a tool that other agents call, or used to call, `name`.
QString currentToolName(const QString &name);

/// Returns `host` in the form used to compare rules and requests: lower-case ASCII without a final dot.
QString canonicalHost(const QString &host);

/// Splits the value of --allowedTools at the commas and spaces outside parentheses.
QStringList splitRuleList(const QString &list);

} // namespace systole
