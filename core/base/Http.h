#pragma once

#include <QNetworkReply>

namespace systole {

/// Returns a request for `url` that has Systole's user agent and does not follow redirects.
QNetworkRequest plainRequest(const QUrl &url);

int httpStatusOf(const QNetworkReply &reply);

} // namespace systole
