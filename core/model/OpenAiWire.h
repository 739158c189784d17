#pragma once

#include "core/conversation/Message.h"

namespace systole {

// These helpers are shared by the Responses and Chat Completions APIs.

/// Returns true for a Gemini model, at Google or behind a router.
bool isGemini(const QString &modelId);

QString dataUrl(const Image &image);

/// Returns the result's text, prefixed with "Error: " on failure, since neither API has an error flag.
QString resultText(const ToolResult &result);

/// Builds a tool call from its JSON arguments. Blank arguments are treated as an empty object.
ToolCall parseCall(const QString &id, const QString &name, const QString &arguments);

/// Builds a Usage from the counts of either API. `input` includes the tokens that were read from the prompt
/// cache (`cached`) and written to it (`written`).
Usage usageOf(qint64 input, qint64 cached, qint64 written, qint64 output);

} // namespace systole
