#pragma once

#include "core/mcp/McpPeer.h"

namespace systole {

/// What a server says of itself.
struct ServerInfo {
    bool hasTools = false;
    bool hasPrompts = false;
    bool announcesChanges = false;
    QString instructions;
};

using Greeted = std::expected<ServerInfo, McpError>;

/// Finds out which era of the protocol the server speaks, and leaves the peer speaking it. Unless it
/// `probes`, it takes the server for one with a handshake.
QFuture<Greeted> initialize(McpPeer &peer, bool probes);

} // namespace systole
