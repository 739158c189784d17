#pragma once

#include "core/mcp/McpPeer.h"

namespace systole {

/// The capabilities and instructions that a server reports.
struct ServerInfo {
    bool hasTools = false;
    bool hasPrompts = false;
    bool hasResources = false;
    bool announcesChanges = false; ///< True if the server says when one of its lists changes.
    QString instructions;
};

using HandshakeResult = std::expected<ServerInfo, McpError>;

/// Finds out which protocol version the server uses, and sets that version on `peer`. If `probes` is false,
/// skips "server/discover" and assumes that the server uses the "initialize" handshake.
QFuture<HandshakeResult> initialize(McpPeer &peer, bool probes);

} // namespace systole
