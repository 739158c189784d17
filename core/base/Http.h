#pragma once

#include <QNetworkReply>

namespace systole {

/// One that names Systole, and follows no redirect.
QNetworkRequest plainRequest(const QUrl &url);

int httpStatusOf(const QNetworkReply &reply);

} // namespace systole
