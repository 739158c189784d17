#pragma once

#include "core/base/Result.h"
#include "core/mcp/McpPeer.h"

namespace systole {

/// Describes a tool that an MCP server offers.
struct McpToolInfo {
    static constexpr qsizetype maxSchemaBytes = 64 << 10;

    QString name;
    QString description;
    QByteArray schema; ///< The input schema, as the server wrote it.
    bool claimsReadOnly = false;
    /// Maps each HTTP header to the path of the argument whose value the header repeats.
    QMap<QByteArray, QStringList> headerArguments;

    /// Parses one item of "tools/list". Fails if the tool cannot be used.
    static Result<McpToolInfo> from(const QByteArray &json, bool isHttp);

    McpHeaders headersFor(const QJsonObject &arguments) const;

    bool operator==(const McpToolInfo &) const = default;
};

/// Describes a prompt that an MCP server offers.
struct McpPromptInfo {
    QString name;
    QString description;
    QStringList arguments;

    static McpPromptInfo from(const QByteArray &json);
};

using McpListing = std::expected<QByteArrayList, McpError>;

/// Fetches every page of the list `kind` ("tools" or "prompts"). Returns each item as the server wrote it.
QFuture<McpListing> listAll(McpPeer &peer, const QString &kind);

} // namespace systole
