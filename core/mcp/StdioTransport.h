#pragma once

#include "core/mcp/McpEntry.h"
#include "core/mcp/McpTransport.h"
#include "core/platform/ProcessTree.h"
#include "core/platform/Watchdog.h"

#include <QProcess>
#include <QStringDecoder>

namespace systole {

/// Talks to an MCP server that runs as a child process, with one message on each line. No process that the
/// server starts outlives the transport.
class StdioTransport final : public McpTransport
{
    Q_OBJECT

public:
    StdioTransport(const McpEntry &entry, Clock &clock);
    ~StdioTransport() override;

    bool isHttp() const override { return false; }
    QFuture<bool> send(const Outgoing &message) override;
    QFuture<bool> close(const McpHeaders &headers) override;

private:
    void readLines();
    void finish(const QString &reason);

    Clock &m_clock;
    std::optional<Watchdog> m_watchdog;
    QProcess m_process;
    ProcessTree m_tree;
    QStringDecoder m_logDecoder{QStringDecoder::Utf8};
    Promise<bool> m_gone;
};

} // namespace systole
