#pragma once

#include "core/protocol/ModelError.h"

#include <QNetworkReply>

namespace systole {

/// The attribute of a request that lists the secrets in its headers, for withoutKey().
inline constexpr auto secretsAttribute = QNetworkRequest::User;

inline constexpr qint64 maxErrorBodyBytes = 64 << 10;

/// Returns the reason why a finished reply delivered no response, with the request's API key masked.
/// `now` is the time since the epoch, and turns a date in Retry-After into a delay.
ModelError failureOf(QNetworkReply &reply, Milliseconds now);
/// Masks the request's API key in the error's text.
ModelError withoutKey(ModelError error, const QNetworkRequest &request);

} // namespace systole
