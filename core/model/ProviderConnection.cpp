#include "core/model/ProviderConnection.h"

#include "core/base/Http.h"
#include "core/model/ReplyFailure.h"

#include <QJsonDocument>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qint64 maxAnswerBytes = 32 << 20;
constexpr Milliseconds getTimeout = 15s;

void addKey(QNetworkRequest &request, const Provider &provider, ApiKey key)
{
    if (key.text.startsWith(u"Bearer "))
        key.text = key.text.section(u' ', 1);
    // A line break in a header's value would start another header.
    key.text.removeIf([](QChar character) { return character.isSpace() || !character.isPrint(); });
    if (key.text.isEmpty())
        return;
    const bool isUsual = key.form == ApiKey::Form::Usual;
    if (provider.api == Api::Messages && key.form != ApiKey::Form::Bearer)
        request.setRawHeader("x-api-key", key.text.toUtf8());
    if (isUsual && provider.isAzureDeployment())
        request.setRawHeader("api-key", key.text.toUtf8());
    else if (!isUsual || provider.api != Api::Messages)
        request.setRawHeader("Authorization", "Bearer " + key.text.toUtf8());
}

ProviderConnection::Answer parseAnswer(const QByteArray &body)
{
    const QJsonDocument document = QJsonDocument::fromJson(body);
    if (!document.isObject())
        return std::unexpected(ModelError{ModelError::Kind::NotFound, u"its answer is not JSON"_s});
    return document.object();
}

} // namespace

ProviderConnection::ProviderConnection(KeyStore &keys, Clock &clock)
    : m_keys(keys)
    , m_clock(clock)
{
}

QNetworkRequest ProviderConnection::requestTo(const Provider &provider, const QUrl &url) const
{
    QNetworkRequest request = plainRequest(url);
    if (provider.api == Api::Messages)
        request.setRawHeader("anthropic-version", "2026-10-21");

    const auto key = m_keys.keyFor(provider);
    addKey(request, provider, key);
    for (const auto &[name, value] : provider.access.headers.asKeyValueRange())
        request.setRawHeader(name.toUtf8(), value.toUtf8());
    // Hiding a short value, such as "true", would garble the server's messages.
    QStringList secrets = provider.access.headers.values();
    secrets.removeIf([](const QString &value) { return value.size() < 8; });
    request.setAttribute(secretsAttribute, secrets << key.text);
    return request;
}

QNetworkReply *ProviderConnection::post(QNetworkRequest request, const QByteArray &json)
{
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json"_ba);
    return m_network.post(request, json);
}

QFuture<ProviderConnection::Answer> ProviderConnection::get(const Provider &provider, const QUrl &url)
{
    return answerTo(m_network.get(requestTo(provider, url)), getTimeout);
}

QFuture<ProviderConnection::Answer> ProviderConnection::answerTo(QNetworkReply *reply, Milliseconds timeout)
{
    const Promise<Answer> promise;
    const auto giveUp = [reply, promise](const ModelError &error) {
        promise.resolve(std::unexpected(error));
        reply->abort();
    };
    m_clock.after(timeout, reply, [giveUp, timeout] {
        giveUp({ModelError::Kind::Stalled, u"no answer came in %1 s"_s.arg(timeout / 1s)});
    });
    QObject::connect(reply, &QNetworkReply::readyRead, reply, [reply, giveUp] {
        if (reply->bytesAvailable() > maxAnswerBytes)
            giveUp({ModelError::Kind::MalformedStream, u"it is too large"_s});
    });
    QObject::connect(reply, &QNetworkReply::finished, reply, [this, reply, promise] {
        reply->deleteLater();
        if (promise.future().isFinished())
            return;
        if (httpStatusOf(*reply) != 200 || reply->error() != QNetworkReply::NoError)
            promise.resolve(std::unexpected(failureOf(*reply, m_clock.now())));
        else // A model list can be megabytes long and the GUI thread requests it too, so a worker parses it.
            whenFinished(QtConcurrent::run(parseAnswer, reply->readAll()), &m_network,
                         [promise](const Answer &answer) { promise.resolve(answer); });
    });
    return promise.future();
}

} // namespace systole
