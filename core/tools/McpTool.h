#pragma once

#include "core/calls/Tool.h"
#include "core/mcp/McpServer.h"

#include <QPointer>

namespace systole {

/// One tool of an MCP server.
class McpTool final : public Tool
{
public:
    McpTool(McpServer &server, const McpToolInfo &info);

    ToolDefinition definition() const override { return m_definition; }
    ToolKind kind() const override { return ToolKind::Mcp; }
    Result<Invocation> prepare(const QJsonObject &input) const override;

    /// What a list of content blocks holds. Decoding images takes a while.
    static ToolOutput contentOf(const QJsonArray &blocks);

private:
    QPointer<McpServer> m_server;
    McpToolInfo m_info;
    ToolDefinition m_definition;
    QString m_label;
};

} // namespace systole
