#pragma once

#include "core/calls/Tool.h"

namespace systole {

class ToolRegistry
{
public:
    /// It does nothing if the name is taken.
    void add(const std::shared_ptr<const Tool> &tool);
    void removeIf(const std::function<bool(const QString &name, ToolKind kind)> &matches);

    /// Without the tools that a rule denies outright.
    QList<ToolDefinition> definitions(const Policy &policy) const;
    ToolKind kindOf(const QString &name) const;
    /// It differs once the tools do.
    int revision() const { return m_revision; }

    /// The first step of the permission chain: the tool exists and its input is valid.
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
