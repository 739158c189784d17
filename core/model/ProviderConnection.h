#pragma once

#include "core/model/KeyStore.h"
#include "core/protocol/ModelError.h"

#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QNetworkReply>

#include <expected>

namespace systole {

/// The one way to a provider's server, and the one place where a key is put on a request. Create it on the
/// thread that uses it.
class ProviderConnection
{
public:
    using Answer = std::expected<QJsonObject, ModelError>;

    ProviderConnection(KeyStore &keys, Clock &clock);

    KeyStore &keys() const { return m_keys; }
    Clock &clock() const { return m_clock; }

    /// `url` is one of the provider's own.
    QNetworkRequest requestTo(const Provider &provider, const QUrl &url) const;
    QNetworkReply *post(QNetworkRequest request, const QByteArray &json);

    QFuture<Answer> get(const Provider &provider, const QUrl &url);
    /// Reads the reply's JSON object, and deletes the reply.
    QFuture<Answer> answerTo(QNetworkReply *reply, Milliseconds timeout);

private:
    KeyStore &m_keys;
    Clock &m_clock;
    QNetworkAccessManager m_network;
};

} // namespace systole
