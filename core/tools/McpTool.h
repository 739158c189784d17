#pragma once

#include "core/calls/Tool.h"
#include "core/mcp/McpServer.h"
#include "core/mcp/ServerLocks.h"

#include <QPointer>

namespace systole {

/// Offers one tool of an MCP server to the model.
class McpTool final : public Tool
{
public:
    McpTool(McpServer &server, const McpToolInfo &info, ServerLocks &locks);

    ToolDefinition definition() const override { return m_definition; }
    ToolKind kind() const override { return ToolKind::Mcp; }
    bool mayBeDeferred() const override { return m_mayBeDeferred; }
    Result<Invocation> prepare(const QJsonObject &input) const override;

    /// Converts MCP content blocks to text and images. This can be slow, because it decodes the images.
    static ToolOutput contentOf(const QJsonArray &blocks);

private:
    QPointer<McpServer> m_server;
    McpToolInfo m_info;
    ServerLocks &m_locks;
    ToolDefinition m_definition;
    QString m_label;
    bool m_mayBeDeferred;
};

} // namespace systole
