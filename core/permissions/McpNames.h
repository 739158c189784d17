#pragma once

#include <QString>

#include <optional>

namespace systole {

// The names by which the model and the rules know what MCP servers offer: "mcp__server__tool".

inline constexpr QStringView mcpMark = u"mcp__";

/// What the names of a server's tools start with: the mark, and a short, plain form of its name.
QString mcpPrefix(const QString &server);

/// The name of a server's tool or prompt among those of every server.
QString mcpName(const QString &server, const QString &tool);

/// The server's part of such a name. Nothing for one of Systole's own tools.
std::optional<QString> mcpServerIn(const QString &name);

/// A name that every API takes: one that is too long ends in a digest.
QString shortToolName(const QString &name);

/// A regular expression for all that shortToolName() can make of long names that begin with `start`.
QString shortenedNamesExpression(const QString &start);

} // namespace systole
