#pragma once

#include <QString>

#include <optional>

namespace systole {

// The model and the rules refer to the tools and prompts of MCP servers by names like "mcp__server__tool".

inline constexpr QStringView mcpMark = u"mcp__";

/// Returns the prefix of a server's tool names: mcpMark, then a short, sanitised form of the server's name.
QString mcpPrefix(const QString &server);

/// Returns the full name of a server's tool or prompt, which includes the server's prefix.
QString mcpName(const QString &server, const QString &tool);

/// Returns the server part of a full MCP name, or std::nullopt for one of Systole's own tools.
std::optional<QString> mcpServerIn(const QString &name);

/// Returns a name that is short enough for every model API. A long name is cut and ends in a digest.
QString shortToolName(const QString &name);

/// Returns a regular expression that matches every result of shortToolName() for a long name that begins with
/// `start`.
QString shortenedNamesExpression(const QString &start);

} // namespace systole
