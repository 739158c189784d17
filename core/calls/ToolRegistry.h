#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Holds the tools that the model can call.
class ToolRegistry
{
public:
    enum class UnknownArguments { Refuse, Ignore };

    // The two tools through which the model reaches the deferred ones.
    static inline const QString searchToolName = QStringLiteral("ToolSearch");
    static inline const QString callToolName = QStringLiteral("CallTool");
    /// Adds `tool`, unless a tool with its name is already registered.
    void add(const std::shared_ptr<const Tool> &tool);
    /// Puts `tool` in the place of the tool with its name, if there is one.
    void replace(const std::shared_ptr<const Tool> &tool);
    void removeIf(const std::function<bool(const QString &name, ToolKind kind)> &matches);

    /// Returns the tool definitions, except for tools that a rule denies outright.
    QList<ToolDefinition> definitions(const Policy &policy) const;
    /// Returns those of definitions() that may be left out of requests.
    QList<ToolDefinition> deferrable(const Policy &policy) const;
    ToolKind kindOf(const QString &name) const;
    /// Returns a number that changes whenever a tool is added or removed.
    int revision() const { return m_revision; }

    bool contains(const QString &name) const { return find(name) != nullptr; }

    /// Returns the call as it was meant: with the tool's name in the right case, and with the values parsed
    /// that were written as strings. A call of CallTool becomes the call that it carries. Do this before
    /// rules and hooks see the call.
    ToolCall normalized(ToolCall call) const;

    /// Checks that the tool exists and that the input is valid. This is the first permission check.
    Result<Invocation> prepare(const ToolCall &call,
                               UnknownArguments unknown = UnknownArguments::Refuse) const;

private:
    struct Entry {
        std::shared_ptr<const Tool> tool;
        ToolDefinition definition;
        QJsonObject schema; ///< The definition's schema, parsed once.
    };

    const Entry *find(const QString &name) const;

    QList<Entry> m_entries;
    int m_revision = 0;
};

} // namespace systole
