#pragma once

#include "core/conversation/Message.h"

namespace systole::testing {

// These functions build tool calls as a model would send them. Each call gets a new id.

ToolCall call(const QString &tool, const QJsonObject &input);
ToolCall readCall(const QString &path, const QJsonObject &more = {});
ToolCall editCall(const QString &path, const QString &oldText, const QString &newText);
ToolCall writeCall(const QString &path, const QString &content);
ToolCall bashCall(const QString &command, const QJsonObject &more = {});

/// Returns a call that asks to run on the real files, so that the user is asked about the command itself.
ToolCall realBashCall(const QString &command);
ToolCall agentCall(const QString &prompt, const QString &kind = {}, bool inBackground = false);

ToolCall teammateCall(const QString &name, const QString &prompt);

ToolCall messageCall(const QString &to, const QString &text);

/// Parses JSON written with single quotes, which are easier to read inside a C++ string.
QJsonObject json(QByteArray text);

} // namespace systole::testing
