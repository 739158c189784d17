#pragma once

#include <QNetworkReply>

namespace systole {

/// Returns a request for `url` that has Systole's user agent and does not follow redirects.
QNetworkRequest plainRequest(const QUrl &url);

/// Returns the HTTP status code, or 0 if no response has arrived.
int httpStatusOf(const QNetworkReply &reply);

} // namespace systole
