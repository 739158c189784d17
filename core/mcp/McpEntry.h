#pragma once

#include "core/base/Clock.h"
#include "core/permissions/McpNames.h"

#include <QMap>
#include <QStringList>
#include <QUrl>

namespace systole {

/// Describes how to reach one MCP server. Variables in the configuration are already expanded.
struct McpEntry {
    enum class Owner { Systole, Project, Other };
    enum class DisabledReason { None, Untrusted, SwitchedOff };

    QString name;
    QString place;
    Owner owner = Owner::Other;
    QString written; ///< The whole entry as written in its file.
    QString target; ///< The server's command line or address, as written in its file.
    QString problem; ///< The reason why the server cannot be started, if any.
    DisabledReason disabledReason = DisabledReason::None;

    QString command;
    QStringList arguments;
    QString folder;
    /// True if the server is configured for all projects, so the user has not chosen to start it in this
    /// project's folder.
    bool isForAnyProject = false;
    QMap<QString, QString> environment;
    QUrl url;
    QMap<QString, QString> headers;
    std::optional<QStringList> onlyTools;
    QStringList withheldTools;
    Milliseconds callTimeout = std::chrono::minutes(10);

    /// Returns "mcp__name", which is the prefix of the server's tool names and the rule that matches all its
    /// tools.
    QString prefix() const { return mcpPrefix(name); }

    bool operator==(const McpEntry &) const = default;
};

} // namespace systole
