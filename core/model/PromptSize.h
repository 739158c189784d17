#pragma once

#include "core/model/ModelClient.h"

namespace systole {

/// A size that the request cannot exceed under any real tokeniser: what the server counted the last time, and
/// a token for each byte since.
qint64 mostTokens(const ModelRequest &request);

/// For a response that came without its usage, or was cut short before that.
Usage estimatedUsage(const ModelRequest &request, qint64 outputTokens);

/// Whether a server whose window is not known has counted so few tokens that it must have left some out.
bool seemsTruncated(const ModelRequest &request, const Usage &usage);

} // namespace systole
