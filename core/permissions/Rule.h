#pragma once

#include "core/base/GlobPattern.h"
#include "core/base/Result.h"
#include "core/permissions/ShellScript.h"
#include "core/settings/Settings.h"

namespace systole {

/// `Tool` or `Tool(pattern)`; docs/permissions.md has the syntax.
class Rule
{
public:
    enum class Effect { Allow, Ask, Deny };

    struct Folders {
        QString project;
        QString home;
    };

    static Result<Rule> parse(const RuleText &text, Effect effect, const Folders &folders);

    QString text() const { return m_text; }
    bool hasCommandPattern() const { return m_command.has_value(); }

    /// Whether it has no pattern, and names `tool`.
    bool coversAllOf(const QString &tool) const;
    /// `family` is "Read" or "Edit"; `path` is absolute.
    bool matchesPath(const QString &family, const QString &path) const;
    bool matchesCommand(const CommandPart &part) const;

private:
    QString m_text;
    Effect m_effect = Effect::Deny;
    QRegularExpression m_tool;
    bool m_hasPattern = false;
    std::optional<QRegularExpression> m_command;
    QList<GlobPattern> m_paths;
};

/// Splits the value of --allowedTools at the commas and spaces outside parentheses.
QStringList splitRuleList(const QString &list);

} // namespace systole
