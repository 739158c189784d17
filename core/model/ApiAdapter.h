#pragma once

#include "core/model/ModelClient.h"

#include <QNetworkRequest>

#include <expected>

namespace systole {

struct Endpoint {
    QUrl baseUrl;
    QString apiKey;

    /// The URL of `path` under /v1, whether or not `baseUrl` ends in "/v1" or a slash.
    QUrl url(const QString &path) const;
};

/// Turns the events of one response into Systole's own terms.
class StreamDecoder
{
public:
    virtual ~StreamDecoder() = default;

    virtual std::expected<QList<StreamEvent>, ModelError> decode(const QByteArray &data) = 0;

    /// Set once the API's final event has come.
    virtual std::optional<Reply> reply() const = 0;

    /// Servers may hold back a call's arguments for minutes.
    virtual bool isInsideToolCall() const = 0;
};

/// All that differs from one model API to the next.
class ApiAdapter
{
public:
    virtual ~ApiAdapter() = default;

    virtual QNetworkRequest streamRequest(const Endpoint &endpoint, const ModelRequest &request) const = 0;
    virtual QNetworkRequest modelListRequest(const Endpoint &endpoint) const = 0;
    virtual QByteArray encode(const ModelRequest &request) = 0;
    virtual std::unique_ptr<StreamDecoder> decoder(const ModelRequest &request) const = 0;
    virtual ModelError decodeError(int httpStatus, const QByteArray &body) const = 0;
};

} // namespace systole
