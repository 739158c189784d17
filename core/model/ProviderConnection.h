#pragma once

#include "core/model/KeyStore.h"
#include "core/protocol/ModelError.h"

#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QNetworkReply>

#include <expected>

namespace systole {

/// Makes all HTTP requests to providers, and is the only place that adds an API key to a request. Create the
/// connection on the thread that uses it.
class ProviderConnection
{
public:
    using Answer = std::expected<QJsonObject, ModelError>;

    ProviderConnection(KeyStore &keys, Clock &clock);

    KeyStore &keys() const { return m_keys; }
    Clock &clock() const { return m_clock; }

    /// Builds a request that carries the provider's key. `url` must belong to that provider.
    QNetworkRequest requestTo(const Provider &provider, const QUrl &url) const;
    /// Sends `json`. The caller must delete the reply, or pass it to answerTo().
    QNetworkReply *post(QNetworkRequest request, const QByteArray &json);

    QFuture<Answer> get(const Provider &provider, const QUrl &url);
    /// Waits up to `timeout` for the reply to finish, parses it as a JSON object, and deletes the reply.
    QFuture<Answer> answerTo(QNetworkReply *reply, Milliseconds timeout);

private:
    KeyStore &m_keys;
    Clock &m_clock;
    QNetworkAccessManager m_network;
};

} // namespace systole
