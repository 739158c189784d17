#include "core/auth/ChatGptSignIn.h"

#include "core/auth/IdToken.h"
#include "core/base/NewId.h"
#include "core/platform/Files.h"

#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr QLatin1StringView planScope("chatgpt.tokens.use.direct");

/// OpenAI's tokens go only to OpenAI. Any other address has to issue its own.
QString issuerFor(const Provider &provider)
{
    return provider.origin() == Provider::named(planProvider).origin() ? u"https://auth.openai.com"_s
                                                                       : provider.origin().toString();
}

Result<QString> hostIdIn(const QString &path)
{
    if (const auto stored = readRegularFile(path, 100))
        return QString::fromLatin1(*stored).trimmed();
    const QString id = u"urn:uuid:"_s + newId();
    const auto made = makePrivateFolder(QFileInfo(path).path());
    const auto saved = made ? saveFile(path, id.toLatin1()) : made;
    return saved ? Result<QString>(id) : fail(saved);
}

} // namespace

QString ChatGptSignIn::credentialsName(const Provider &provider)
{
    return u"ChatGPT plan at %1"_s.arg(provider.origin().toString());
}

ChatGptSignIn::ChatGptSignIn(const Provider &provider, CredentialStore &store, const QString &hostIdPath,
                             QObject *parent)
    : QObject(parent)
    , m_name(credentialsName(provider))
    , m_issuer(issuerFor(provider))
    , m_hostIdPath(hostIdPath)
    , m_store(store)
{
}

QFuture<Result<PendingSignIn>> ChatGptSignIn::start()
{
    return chainFuture(m_store.load(m_name), this, [this](const Credentials &earlier) {
        return mapFuture(QtConcurrent::run(hostIdIn, m_hostIdPath), this,
                         std::bind_front(&ChatGptSignIn::awaitBrowser, this, earlier));
    });
}

Result<PendingSignIn> ChatGptSignIn::awaitBrowser(const Credentials &earlier, const Result<QString> &hostId)
{
    const auto listening = hostId ? m_redirect.listen(u"127.0.0.1"_s, 0, u"/auth/callback"_s) : fail(hostId);
    if (!listening)
        return fail(listening);
    m_credentials = earlier.withoutTokens();
    m_credentials.resource = u"https://api.openai.com/v1"_s;
    OAuthClient &client = m_credentials.client;
    client.issuer = m_issuer;
    client.tokenEndpoint = QUrl(m_issuer + u"/api/accounts/oauth/token"_s);
    client.revocationEndpoint = QUrl(m_issuer + u"/api/accounts/oauth/revoke"_s);

    const bool isFirst = client.id.isEmpty();
    const bool wasRefusedPlan = !earlier.scope.isEmpty() && !earlier.scope.split(u' ').contains(planScope);
    const auto url = m_redirect.authorizationUrl(
        QUrl(m_issuer + u"/api/accounts/authorize"_s),
        {{u"client_id"_s, isFirst ? u"dynamic_agent_client"_s : client.id},
         {u"agent_name_hint"_s, isFirst ? u"Systole"_s : QString()},
         {u"login_hint"_s, earlier.account},
         {u"prompt"_s, wasRefusedPlan ? u"consent"_s : QString()},
         {u"ext_agent_host_id"_s, *hostId},
         {u"nonce"_s, m_nonce},
         {u"resource"_s, m_credentials.resource},
         {u"scope"_s, u"openid profile email offline_access resource.invoke "_s + planScope}});
    if (!url)
        return fail(url);
    return PendingSignIn{
        *url, chainFuture(m_redirect.fields(), this, std::bind_front(&ChatGptSignIn::redeem, this))};
}

QFuture<Result<void>> ChatGptSignIn::redeem(const Result<FormFields> &callback)
{
    auto grant = callback ? m_redirect.grantFor(*callback) : callback;
    if (!grant)
        return readyFuture<Result<void>>(fail(grant));
    QString &clientId = m_credentials.client.id;
    const QString issued = callback->value(u"client_id"_s, clientId);
    if (issued.isEmpty() || (!clientId.isEmpty() && issued != clientId))
        return readyFuture<Result<void>>(fail(
            ErrorKind::InvalidInput, tr("The server has issued no client id, or another one than before.")));
    // The id is stored at once, since a failed sign-in has to start again with it.
    const auto stored = std::exchange(clientId, issued).isEmpty() ? m_store.save(m_name, m_credentials)
                                                                  : readyFuture(Result<void>());
    grant->insert(u"resource"_s, m_credentials.resource);
    return chainFuture(stored, this, [this, fields = *grant](const Result<void> &) {
        const OAuthClient &client = m_credentials.client;
        const auto keys = getDocument(m_network, QUrl(m_issuer + u"/.well-known/jwks.json"_s));
        return chainFuture(postAsClient(m_network, client, client.tokenEndpoint, fields), this,
                           [this, keys](const Result<AuthResponse> &tokens) {
                               return chainFuture(keys, this,
                                                  std::bind_front(&ChatGptSignIn::accept, this, tokens));
                           });
    });
}

QFuture<Result<void>> ChatGptSignIn::accept(const Result<AuthResponse> &tokens,
                                            const Result<AuthResponse> &keys)
{
    auto credentials = m_credentials.withTokensFrom(tokens);
    if (!credentials || !keys)
        return readyFuture<Result<void>>(credentials ? fail(keys) : fail(credentials));
    const auto identity = IdToken::verify(tokens->body[u"id_token"].toString(), keys->body,
                                          {m_issuer, credentials->client.id, m_nonce});
    if (!identity)
        return readyFuture<Result<void>>(fail(identity));

    Result<void> outcome;
    const QString earlierSubject = std::exchange(credentials->subject, identity->subject);
    credentials->account = identity->email;
    credentials->scope = tokens->body[u"scope"].toString();
    if (!earlierSubject.isEmpty() && earlierSubject != identity->subject) {
        outcome = fail(ErrorKind::Conflict,
                       tr("This is another account than before. Sign in once more to use it."));
        credentials = Credentials(); // A client id belongs to one account.
    } else if (!credentials->scope.split(u' ').contains(planScope)) {
        outcome = fail(ErrorKind::Unavailable,
                       tr("The sign-in does not let Systole use your plan. Sign in again and allow that, or "
                          "use an API key."));
        credentials = credentials->withoutTokens();
    }
    return mapFuture(m_store.save(m_name, *credentials), this,
                     [outcome](const Result<void> &) { return outcome; });
}

} // namespace systole
