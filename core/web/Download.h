#pragma once

#include "core/base/Clock.h"
#include "core/base/Result.h"

#include <QFuture>
#include <QHostAddress>
#include <QUrl>

#include <stop_token>

namespace systole {

/// Fetches one URL over HTTP and holds the response.
struct Download {
    static constexpr qint64 maxBytes = 10 << 20;
    static constexpr std::chrono::seconds timeout{60};

    int status = 0; ///< The HTTP status. An error status such as 404 does not make from() fail.
    QString contentType;
    QUrl redirect; ///< The absolute target of a redirect, or empty. Redirects are not followed.
    QByteArray body;

    /// Resolves the host name of `url`. The list is empty if only the proxy can resolve the name. Fails if
    /// the name does not resolve and there is no proxy. Destroying `owner` abandons the lookup.
    static QFuture<Result<QList<QHostAddress>>> lookUp(const QUrl &url, const std::stop_token &stop,
                                                       QObject *owner);

    /// Sends one GET request without cookies or credentials. Connects only to `addresses`, because a name
    /// that has been checked could resolve differently a moment later. A proxy is given the name instead.
    /// Destroying `owner` abandons the request.
    static QFuture<Result<Download>> from(const QUrl &url, const QList<QHostAddress> &addresses, Clock &clock,
                                          const std::stop_token &stop, QObject *owner);
};

} // namespace systole
