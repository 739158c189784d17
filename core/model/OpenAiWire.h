#pragma once

#include "core/conversation/Message.h"

namespace systole {

// What Responses and Chat Completions have in common.

QString dataUrl(const Image &image);

/// Neither API has a mark for a call that failed.
QString resultText(const ToolResult &result);

/// Arguments that are left out are an empty object.
ToolCall parseCall(const QString &id, const QString &name, const QString &arguments);

/// Both count what was cached as part of the input.
Usage usageOf(qint64 input, qint64 cached, qint64 written, qint64 output);

} // namespace systole
