#pragma once

#include "core/model/ModelClient.h"

#include <QJsonObject>
#include <QNetworkRequest>

namespace systole {

/// Converts the server-sent events of one response into StreamEvents and a final Reply.
class StreamDecoder
{
public:
    using Events = std::expected<QList<StreamEvent>, ModelError>;

    virtual ~StreamDecoder() = default;

    /// Decodes the data of one server-sent event.
    virtual Events decode(const QByteArray &data) = 0;

    /// Returns the events that a streaming server would have sent for `response`, or none if that is no
    /// response. Some gateways do not stream.
    virtual QByteArrayList eventsFor(const QJsonObject &response) const = 0;

    /// Returns the reply once the API's final event has arrived.
    virtual std::optional<Reply> reply() const = 0;
    /// Returns the reply, if it is usable, when the HTTP body has ended without the final event.
    virtual std::optional<Reply> replyAtEnd() const { return std::nullopt; }

    /// Returns true while a tool call is streaming. Servers may hold back the arguments for minutes.
    virtual bool isInsideToolCall() const = 0;
    virtual Charge charge() const { return {}; }

protected:
    static std::unexpected<ModelError> malformed(const QString &detail)
    {
        return std::unexpected(ModelError{ModelError::Kind::MalformedStream, detail});
    }
};

/// Hides the differences between model APIs: the path, headers, request body and response format.
class ApiAdapter
{
public:
    virtual ~ApiAdapter() = default;

    /// Returns the endpoint's path, relative to the provider's API URL.
    virtual QString path() const = 0;
    virtual void addHeaders(QNetworkRequest &, const ModelRequest &) const {}
    virtual QByteArray encode(const ModelRequest &request) = 0;
    virtual std::unique_ptr<StreamDecoder> decoder(const ModelRequest &request) const = 0;

    /// Returns true if the error rejects a request option, which later requests for this model then omit.
    virtual bool dropRejectedOption(const ModelInfo &, const ModelError &) { return false; }
};

std::unique_ptr<ApiAdapter> makeAdapter(Api api);

} // namespace systole
