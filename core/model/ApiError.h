#pragma once

#include "core/protocol/ModelError.h"

namespace systole {

/// Parses an error body in the format of any supported API. A server that offers several APIs uses one error
/// format for all, and a gateway forwards the errors of its upstream provider. `httpStatus` is 0 for an error
/// that arrived inside a stream.
ModelError apiError(int httpStatus, const QByteArray &body);

} // namespace systole
