#pragma once

#include "core/model/ModelClient.h"

#include <QNetworkRequest>

namespace systole {

/// Turns the events of one response into Systole's own terms.
class StreamDecoder
{
public:
    using Events = std::expected<QList<StreamEvent>, ModelError>;

    virtual ~StreamDecoder() = default;

    virtual Events decode(const QByteArray &data) = 0;

    /// Set once the API's final event has come.
    virtual std::optional<Reply> reply() const = 0;
    /// For a body that has ended without that event.
    virtual std::optional<Reply> replyAtEnd() const { return std::nullopt; }

    /// Servers may hold back a call's arguments for minutes.
    virtual bool isInsideToolCall() const = 0;

protected:
    static std::unexpected<ModelError> malformed(const QString &detail)
    {
        return std::unexpected(ModelError{ModelError::Kind::MalformedStream, detail});
    }
};

/// All that differs from one model API to the next.
class ApiAdapter
{
public:
    virtual ~ApiAdapter() = default;

    virtual QString path() const = 0;
    virtual void addHeaders(QNetworkRequest &, const ModelRequest &) const {}
    virtual QByteArray encode(const ModelRequest &request) = 0;
    virtual std::unique_ptr<StreamDecoder> decoder(const ModelRequest &request) const = 0;

    /// True if the error is about an option that this model's requests go without from now on.
    virtual bool giveUpOption(const ModelInfo &, const ModelError &) { return false; }
};

std::unique_ptr<ApiAdapter> makeAdapter(Api api);

} // namespace systole
