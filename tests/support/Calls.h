#pragma once

#include "core/conversation/Message.h"

namespace systole::testing {

// Tool calls as a model makes them, each with a new id.

ToolCall call(const QString &tool, const QJsonObject &input);
ToolCall readCall(const QString &path, const QJsonObject &more = {});
ToolCall editCall(const QString &path, const QString &oldText, const QString &newText);
ToolCall writeCall(const QString &path, const QString &content);
ToolCall bashCall(const QString &command, const QJsonObject &more = {});

ToolCall agentCall(const QString &prompt, const QString &kind = {}, bool inBackground = false);

/// JSON written with single quotes, which read better inside C++.
QJsonObject json(QByteArray text);

} // namespace systole::testing
