#pragma once

#include "core/base/Result.h"

#include <QNetworkProxy>
#include <QUrl>

namespace systole {

/// Returns the proxy for `url`: the one that the usual variables name, or else the desktop's. Fails if a
/// variable names a proxy that cannot be used, since the request must then not go out directly.
Result<QNetworkProxy> proxyFor(const QUrl &url);

/// Makes every QNetworkAccessManager follow proxyFor(). Call it before the first request.
void useProxyVariables();

} // namespace systole
