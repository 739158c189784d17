#pragma once

#include "core/base/Result.h"
#include "core/mcp/McpPeer.h"

namespace systole {

struct McpToolInfo {
    static constexpr qsizetype maxSchemaBytes = 64 << 10;

    QString name;
    QString description;
    QByteArray schema; ///< As the server wrote it.
    bool claimsReadOnly = false;
    QMap<QByteArray, QStringList> mirrored; ///< By header, the path of the argument that it repeats.

    /// Fails for one that cannot be used.
    static Result<McpToolInfo> from(const QByteArray &json, bool isHttp);

    McpHeaders headersFor(const QJsonObject &arguments) const;

    bool operator==(const McpToolInfo &) const = default;
};

struct McpPromptInfo {
    QString name;
    QString description;
    QStringList arguments;

    static McpPromptInfo from(const QByteArray &json);
};

using McpListing = std::expected<QByteArrayList, McpError>;

/// The items of every page of "tools" or "prompts", each as the server wrote it.
QFuture<McpListing> listAll(McpPeer &peer, const QString &kind);

} // namespace systole
