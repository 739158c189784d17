#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Holds the tools that the model can call.
class ToolRegistry
{
public:
    /// Adds `tool`, unless a tool with its name is already registered.
    void add(const std::shared_ptr<const Tool> &tool);
    void removeIf(const std::function<bool(const QString &name, ToolKind kind)> &matches);

    /// Returns the tool definitions, except for tools that a rule denies outright.
    QList<ToolDefinition> definitions(const Policy &policy) const;
    ToolKind kindOf(const QString &name) const;
    /// Returns a number that changes whenever a tool is added or removed.
    int revision() const { return m_revision; }

    /// Checks that the tool exists and that the input is valid. This is the first permission check.
    Result<Invocation> prepare(const ToolCall &call) const;

private:
    struct Entry {
        std::shared_ptr<const Tool> tool;
        ToolDefinition definition;
    };

    const Entry *find(const QString &name) const;

    QList<Entry> m_entries;
    int m_revision = 0;
};

} // namespace systole
