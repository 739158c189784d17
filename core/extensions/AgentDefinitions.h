#pragma once

#include "core/permissions/Policy.h"

namespace systole {

/// A kind of subagent. It can only narrow what the session may do.
struct AgentDefinition {
    QString name;
    QString description;
    QString instructions;
    std::optional<QList<Rule>> tools; ///< Nothing stands for all.
    QList<Rule> withheldTools;
    bool mayOnlyLook = false;
    QString model;
    std::optional<Effort> effort;
    std::optional<int> maxTurns;
    bool prefersBackground = false;
    QString path; ///< Empty if it is built in.

    bool mayUse(const QString &tool) const;
    /// None of its tools can change anything.
    bool isReadOnly() const;
};

struct AgentDefinitions {
    /// One for each name: the project's before the user's, and those before the built-in ones.
    QList<AgentDefinition> kinds;
    QStringList warnings;

    static AgentDefinitions read(const Locations &locations, const Policy &policy);
};

} // namespace systole
