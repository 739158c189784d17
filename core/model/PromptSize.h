#pragma once

#include "core/model/ModelClient.h"

namespace systole {

/// Returns an upper bound on the request's tokens under any real tokeniser: the server's last count, plus one
/// token for each byte added since.
qint64 tokenUpperBound(const ModelRequest &request);

/// Estimates the usage of a response that reported none, or that was cut off before reporting it.
Usage estimatedUsage(const ModelRequest &request, qint64 outputTokens);

/// Returns true if the context window is unknown and the server counted so few prompt tokens that it must
/// have truncated the prompt.
bool seemsTruncated(const ModelRequest &request, const Usage &usage);

} // namespace systole
