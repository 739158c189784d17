#include "core/auth/CredentialStore.h"

#include "core/base/Async.h"
#include "core/platform/Files.h"
#include "core/settings/Keychain.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

bool isUsable(const Credentials &credentials, const QString &rejected)
{
    return credentials.isSignedIn() && credentials.accessToken != rejected && !credentials.isDue();
}

} // namespace

CredentialStore::CredentialStore(const QString &lockFolder)
    : m_lockFolder(lockFolder)
{
    m_lockPool.setMaxThreadCount(1);
}

template <typename Work>
auto CredentialStore::onOwnThread(const Work &work)
{
    using Value = decltype(work().result());
    const Promise<Value> promise;
    QMetaObject::invokeMethod(&m_context, [this, work, promise] {
        whenFinishedOrNow(work(), &m_context, [promise](const Value &value) { promise.resolve(value); });
    });
    return promise.future();
}

Credentials CredentialStore::cached(const QString &name) const
{
    const QMutexLocker lock(&m_mutex);
    return m_entries.value(name).credentials;
}

QString CredentialStore::storageProblem(const QString &name) const
{
    const QMutexLocker lock(&m_mutex);
    return m_entries.value(name).storageProblem;
}

QFuture<Credentials> CredentialStore::load(const QString &name)
{
    if (!storageProblem(name).isEmpty())
        return readyFuture(cached(name));
    return onOwnThread([this, name] {
        return mapFuture(keychain::read(name), &m_context, [this, name](const Result<QString> &text) {
            if (storageProblem(name).isEmpty() && (text || text.error().kind == ErrorKind::NotFound))
                remember(name, {Credentials::fromText(text.value_or(QString()))});
            return cached(name);
        });
    });
}

QFuture<Result<void>> CredentialStore::save(const QString &name, const Credentials &credentials)
{
    return onOwnThread([this, name, credentials] {
        return mapFuture(
            keychain::write(name, credentials.toText()), &m_context, [=, this](const Result<void> &stored) {
                remember(
                    name,
                    {credentials,
                     stored ? QString()
                            : tr("There is no system keychain, so the sign-in lasts for this run only. (%1)")
                                  .arg(stored.error().message)});
                return stored;
            });
    });
}

QFuture<Result<QString>> CredentialStore::accessToken(const QString &name, const QString &rejected)
{
    if (const Credentials known = cached(name); isUsable(known, rejected))
        return readyFuture<Result<QString>>(known.accessToken);
    // A refresh token works once. Another process may have used it, so it is read again under the lock.
    return onOwnThread([=, this] {
        const auto locking = QtConcurrent::run(&m_lockPool, [folder = m_lockFolder] {
            return std::make_shared<Result<FileDescriptor>>(lockFolder(folder, LockMode::Exclusive));
        });
        return chainFuture(
            locking, &m_context, [=, this](const std::shared_ptr<Result<FileDescriptor>> &lock) {
                const auto token = chainFuture(load(name), &m_context, [=, this](const Credentials &stored) {
                    return renewIfNeeded(name, stored, rejected);
                });
                return mapFuture(token, &m_context, [lock](const Result<QString> &renewed) {
                    *lock = FileDescriptor();
                    return renewed;
                });
            });
    });
}

QFuture<Result<void>> CredentialStore::signOut(const QString &name)
{
    const auto revoke = [this](const Credentials &before) {
        const OAuthClient &client = before.client;
        if (client.revocationEndpoint.isEmpty() || !before.isSignedIn())
            return readyFuture(Result<void>());
        const bool canRefresh = !before.refreshToken.isEmpty();
        const FormFields fields{{u"token"_s, canRefresh ? before.refreshToken : before.accessToken},
                                {u"token_type_hint"_s, canRefresh ? u"refresh_token"_s : u"access_token"_s}};
        return mapFuture(
            postAsClient(network(), client, client.revocationEndpoint, fields), &m_context,
            [](const Result<AuthResponse> &response) -> Result<void> {
                if (response && response->isSuccess())
                    return {};
                return fail(ErrorKind::Unavailable,
                            tr("Systole has forgotten the tokens, but the server has not revoked them. %1")
                                .arg(response ? response->explanation() : response.error().message));
            });
    };
    return onOwnThread([=, this] {
        return chainFuture(load(name), &m_context, [=, this](const Credentials &before) {
            return chainFuture(save(name, before.withoutTokens()), &m_context,
                               [=](const Result<void> &) { return revoke(before); });
        });
    });
}

void CredentialStore::remember(const QString &name, const Entry &entry)
{
    const bool hasChanged = cached(name).accessToken != entry.credentials.accessToken;
    {
        const QMutexLocker lock(&m_mutex);
        m_entries.insert(name, entry);
    }
    if (hasChanged)
        emit tokenChanged(name);
}

QFuture<Result<QString>> CredentialStore::renewIfNeeded(const QString &name, const Credentials &credentials,
                                                        const QString &rejected)
{
    const bool canRenew = !credentials.refreshToken.isEmpty();
    if (isUsable(credentials, rejected)
        || (!canRenew && credentials.isSignedIn() && credentials.accessToken != rejected))
        return readyFuture<Result<QString>>(credentials.accessToken);
    if (!canRenew)
        return readyFuture<Result<QString>>(fail(ErrorKind::NotFound, {}));
    const FormFields fields{{u"grant_type"_s, u"refresh_token"_s},
                            {u"refresh_token"_s, credentials.refreshToken},
                            {u"resource"_s, credentials.resource}};
    return chainFuture(postAsClient(network(), credentials.client, credentials.client.tokenEndpoint, fields),
                       &m_context, std::bind_front(&CredentialStore::takeRenewal, this, name, credentials));
}

QFuture<Result<QString>> CredentialStore::takeRenewal(const QString &name, const Credentials &before,
                                                      const Result<AuthResponse> &response)
{
    const Result<Credentials> renewed = before.withTokensFrom(response);
    const Result<QString> token = renewed ? Result<QString>(renewed->accessToken) : fail(renewed);
    const QString code = response ? response->errorCode() : QString();
    const bool isUnregistered = code == u"invalid_client" || code == u"unauthorized_client";
    const bool isRevoked =
        code == u"invalid_grant" || code == u"token_expired" || code.contains(u"refresh_token");
    // After any other failure, such as an outage, the same tokens may work later.
    if (!renewed && !isRevoked && !isUnregistered)
        return readyFuture(token);
    return mapFuture(save(name, renewed.value_or(isUnregistered ? Credentials() : before.withoutTokens())),
                     &m_context, [token](const Result<void> &) { return token; });
}

QNetworkAccessManager &CredentialStore::network()
{
    if (!m_network)
        m_network = new QNetworkAccessManager(&m_context);
    return *m_network;
}

} // namespace systole
