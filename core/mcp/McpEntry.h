#pragma once

#include "core/base/Clock.h"
#include "core/permissions/McpNames.h"

#include <QMap>
#include <QStringList>
#include <QUrl>

namespace systole {

/// Describes how to reach one MCP server. Variables in the configuration are already expanded.
struct McpEntry {
    /// Says whose configuration defines the server: the user's mcp.json for Systole, a file in the project,
    /// or anything else, such as another agent's file, the administrator's file or the command line.
    enum class Owner { Systole, Project, Other };
    enum class DisabledReason { None, Untrusted, SwitchedOff };

    /// What the configuration says about signing in. Without any of it, the server's own metadata decides.
    struct OAuth {
        QString clientId; ///< The id of a client that is registered already.
        QString clientSecret;
        quint16 callbackPort = 0;
        QString scopes; ///< If set, exactly these scopes are asked for.
        QUrl serverMetadataUrl; ///< If set, this replaces the search for the authorization server.
        QUrl clientMetadataUrl; ///< The user's hosted document that describes Systole as a client.

        bool operator==(const OAuth &) const = default;
    };

    QString name;
    QString place; ///< The file or the command-line option that defines the server.
    Owner owner = Owner::Other;
    QString written; ///< The whole entry as written in its file.
    QString target; ///< The server's command line or address, as written in its file.
    QString problem; ///< The reason why the server cannot be started, if any.
    DisabledReason disabledReason = DisabledReason::None;

    QString command; ///< The program to start. Empty if the server is reached at `url`.
    QStringList arguments;
    QString folder;
    /// True if the server is configured for all projects, so the user has not chosen to start it in this
    /// project's folder.
    bool isForAnyProject = false;
    QMap<QString, QString> environment;
    QUrl url;
    bool usesSse = false; ///< True for the transport “sse”, and false for Streamable HTTP.
    QMap<QString, QString> headers;
    QString headersHelper; ///< A shell command that prints further headers. It runs in `folder`.
    std::optional<QStringList> onlyTools; ///< If set, only these tools are used.
    QStringList withheldTools; ///< Tools that are never used, even if `onlyTools` lists them.
    Milliseconds callTimeout = std::chrono::minutes(10);
    bool isAlwaysLoaded = false; ///< True if the model never has to search for the server's tools.
    bool isExclusive = false; ///< True if only one agent on the machine may use the server at a time.
    OAuth oauth;

    /// Returns "mcp__name", which is the prefix of the server's tool names and the rule that matches all its
    /// tools.
    QString prefix() const { return mcpPrefix(name); }

    bool operator==(const McpEntry &) const = default;
};

} // namespace systole
