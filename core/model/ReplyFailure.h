#pragma once

#include "core/protocol/ModelError.h"

#include <QNetworkReply>

namespace systole {

inline constexpr qint64 maxErrorBodyBytes = 64 << 10;

/// Why a finished reply brought no response. The request's key is masked in it.
ModelError failureOf(QNetworkReply &reply, Milliseconds now);
ModelError withoutKey(ModelError error, const QNetworkRequest &request);

} // namespace systole
