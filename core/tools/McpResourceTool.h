#pragma once

#include "core/calls/Tool.h"
#include "core/mcp/McpServer.h"

#include <QPointer>

namespace systole {

/// Lets the model list and read one MCP server's resources. It is named like the server's other tools, so
/// that the same rules and hooks apply.
class McpResourceTool final : public Tool
{
public:
    explicit McpResourceTool(McpServer &server);

    ToolDefinition definition() const override { return m_definition; }
    ToolKind kind() const override { return ToolKind::Mcp; }
    bool mayBeDeferred() const override { return m_mayBeDeferred; }
    Result<Invocation> prepare(const QJsonObject &input) const override;

    /// Converts the answer to "resources/read" to text and images. This can be slow.
    static ToolOutput outputOf(const McpAnswer &answer);

private:
    QPointer<McpServer> m_server;
    ToolDefinition m_definition;
    QString m_serverName;
    bool m_mayBeDeferred;
};

} // namespace systole
