#pragma once

#include "core/base/Result.h"

#include <QNetworkProxy>
#include <QUrl>

namespace systole {

/// Returns the proxy for `url` from the standard environment variables, or else from the desktop's settings.
/// Fails if a variable names an unusable proxy, because the request must then not be sent directly.
Result<QNetworkProxy> proxyFor(const QUrl &url);

/// Makes every QNetworkAccessManager use proxyFor(). Call this before the first request.
void useProxyVariables();

} // namespace systole
