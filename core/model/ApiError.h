#pragma once

#include "core/protocol/ModelError.h"

namespace systole {

/// Reads an error of any of the APIs: a server that speaks several gives one API's errors on all, and a
/// gateway passes on those of whatever is behind it. `httpStatus` is 0 for one that came inside a stream.
ModelError apiError(int httpStatus, const QByteArray &body);

} // namespace systole
