#pragma once

#include "core/base/Result.h"
#include "core/mcp/McpEntry.h"

#include <QFuture>

namespace systole {

/// Returns `entry` with the headers that its `headersHelper` prints, if it has one.
QFuture<Result<McpEntry>> withHelpersHeaders(const McpEntry &entry, QObject *owner);

} // namespace systole
