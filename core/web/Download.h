#pragma once

#include "core/base/Clock.h"
#include "core/base/Result.h"

#include <QFuture>
#include <QHostAddress>
#include <QUrl>

#include <stop_token>

namespace systole {

struct Download {
    static constexpr qint64 maxBytes = 10 << 20;
    static constexpr std::chrono::seconds timeout{60};

    int status = 0;
    QString contentType;
    QUrl redirect;
    QByteArray body;

    /// Where the host's name leads. None if only the proxy can tell. It fails if it leads nowhere.
    static QFuture<Result<QList<QHostAddress>>> lookUp(const QUrl &url, const std::stop_token &stop,
                                                       QObject *owner);

    /// One GET, without cookies or credentials. It connects only to `addresses`, since a name that has been
    /// checked could lead elsewhere a moment later. A proxy is given the name.
    static QFuture<Result<Download>> from(const QUrl &url, const QList<QHostAddress> &addresses, Clock &clock,
                                          const std::stop_token &stop, QObject *owner);
};

} // namespace systole
