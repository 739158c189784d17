#include "core/model/HttpModelClient.h"

#include "core/base/Resources.h"
#include "core/model/HttpModelStream.h"

#include <QLibraryInfo>
#include <QVersionNumber>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int connectionTestTimeoutMs = 15'000;

QNetworkRequest guarded(QNetworkRequest request)
{
    // Qt would copy the key to wherever a redirect leads, and until 6.7.3 sends it over HTTP/2 before the
    // certificate's errors are known (CVE-2024-39936).
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute,
                         QLibraryInfo::version() >= QVersionNumber(6, 7, 3));
    request.setHeader(QNetworkRequest::UserAgentHeader, u"Systole/%1"_s.arg(version()));
    return request;
}

/// A line break in a header's value would start another header.
Endpoint withPrintableKey(Endpoint endpoint)
{
    endpoint.apiKey.removeIf([](QChar character) { return character.isSpace() || !character.isPrint(); });
    return endpoint;
}

} // namespace

HttpModelClient::HttpModelClient(std::unique_ptr<ApiAdapter> adapter, Credentials credentials, Clock &clock,
                                 Milliseconds idleTimeout)
    : m_adapter(std::move(adapter))
    , m_credentials(std::move(credentials))
    , m_clock(clock)
    , m_idleTimeout(idleTimeout)
{
}

LaterPtr<ModelStream> HttpModelClient::stream(const ModelRequest &request)
{
    QNetworkRequest http =
        guarded(m_adapter->streamRequest(withPrintableKey(m_credentials.current()), request));
    http.setHeader(QNetworkRequest::ContentTypeHeader, "application/json"_ba);
    http.setRawHeader("Accept", "text/event-stream");
    http.setRawHeader("X-Query-Source", querySourceNames.name(request.source).toLatin1());
    QNetworkReply *reply = m_network.post(http, m_adapter->encode(request));
    return LaterPtr<ModelStream>(
        new HttpModelStream(reply, *m_adapter, m_adapter->decoder(request), m_clock, m_idleTimeout));
}

QFuture<std::expected<Milliseconds, ModelError>> HttpModelClient::testConnection()
{
    QNetworkRequest http = guarded(m_adapter->modelListRequest(withPrintableKey(m_credentials.current())));
    http.setTransferTimeout(connectionTestTimeoutMs);
    QNetworkReply *reply = m_network.get(http);

    const Promise<std::expected<Milliseconds, ModelError>> promise;
    QObject::connect(reply, &QNetworkReply::finished, reply, [this, reply, promise, began = m_clock.now()] {
        reply->deleteLater();
        if (httpStatusOf(*reply) == 200)
            promise.fulfil(m_clock.now() - began);
        else
            promise.fulfil(std::unexpected(failureOf(*reply, *m_adapter, m_clock.now())));
    });
    return promise.future();
}

} // namespace systole
