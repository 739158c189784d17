#pragma once

#include "core/extensions/Omissions.h"
#include "core/permissions/Policy.h"

namespace systole {

/// Defines a kind of subagent. A definition can only narrow what the session may do.
struct AgentDefinition {
    QString name;
    QString description;
    QString instructions;
    std::optional<QList<Rule>> tools; ///< The tools that the subagent may use. Unset means all tools.
    QList<Rule> withheldTools;
    bool readOnlyToolsOnly = false;
    /// The session's model is used instead, unless this names a known model of the same vendor.
    QString model;
    std::optional<Effort> effort;
    std::optional<int> maxTurns;
    /// True if the subagent runs in the background unless the call says otherwise.
    bool prefersBackground = false;
    QString path; ///< The file of the definition. Empty for a built-in definition.
    QStringList unusedFields; ///< The front matter that other agents act on, and Systole does not.

    bool mayUse(const QString &tool) const;
    /// Returns true if none of the subagent's tools can change anything.
    bool isReadOnly() const;
};

/// Holds the kinds of subagent that are available in a project.
struct AgentDefinitions {
    /// One definition for each name. The project's definitions override the user's, which override the
    /// built-in ones.
    QList<AgentDefinition> kinds;
    Omissions omissions{SetUpItem::Kind::Subagent};

    static AgentDefinitions read(const Locations &locations, const Policy &policy,
                                 const QList<Plugin> &plugins = {});
};

} // namespace systole
