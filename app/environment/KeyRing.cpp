#include "app/environment/KeyRing.h"

#include "app/environment/KeyHelper.h"
#include "app/environment/ProviderEnvironment.h"
#include "core/auth/ChatGptSignIn.h"
#include "core/settings/Keychain.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {

KeyRing::KeyRing(const QHash<QString, QString> &environment, CredentialStore &signIns)
    : m_environment(environment)
    , m_signIns(signIns)
{
}

QFuture<bool> KeyRing::find(const Provider &provider)
{
    if (provider.usesPlan())
        return renewSignIn(provider, {});
    const Entry entry = entryFor(provider);
    const bool hasKey = !entry.key.text.isEmpty();
    if (const QMutexLocker lock(&m_mutex); entry.source == KeySource::Helper
            ? !entry.freshUntil.hasExpired()
            : hasKey || m_entries.contains(keychain::entryName(provider)))
        return readyFuture(hasKey);
    const Promise<bool> promise;
    QMetaObject::invokeMethod(this, [this, provider, promise] {
        whenFinished(reread(provider), this,
                     [this, provider, promise](bool) { promise.resolve(!keyFor(provider).text.isEmpty()); });
    });
    return promise.future();
}

QFuture<bool> KeyRing::reread(const Provider &provider)
{
    if (provider.usesPlan())
        return renewSignIn(provider, keyFor(provider).text);
    return sourceOf(provider) == KeySource::Helper ? runHelper(provider) : readKeychain(provider);
}

QFuture<bool> KeyRing::renewSignIn(const Provider &provider, const QString &rejected)
{
    const auto token = m_signIns.accessToken(ChatGptSignIn::credentialsName(provider), rejected);
    const Promise<bool> promise;
    const auto conclude = [this, provider, promise](const Result<QString> &found) {
        setEntry(provider, {.failure = found ? QString() : found.error().message});
        promise.resolve(found.has_value());
    };
    if (token.isResultReadyAt(0))
        conclude(token.result());
    else
        QMetaObject::invokeMethod(this, [=, this] { whenFinished(token, this, conclude); });
    return promise.future();
}

QFuture<bool> KeyRing::runHelper(const Provider &provider)
{
    const Promise<bool> promise;
    QMetaObject::invokeMethod(this, [=, this, before = keyFor(provider).text] {
        // Sessions and subagents share one run, since a helper may ask the user to sign in.
        const QString command = provider.access.keyHelper;
        QFuture<Result<QString>> &run = m_runningHelpers[command];
        if (run.isFinished())
            run = runKeyHelper(command, this);
        whenFinished(run, this, [=, this](const Result<QString> &key) {
            Entry entry{{key.value_or(QString()), ApiKey::Form::Either}, KeySource::Helper};
            if (key)
                entry.freshUntil.setRemainingTime(5min);
            else
                entry.failure = key.error().message;
            {
                const QMutexLocker lock(&m_mutex);
                m_helperEntries.insert(command, entry);
            }
            promise.resolve(key && *key != before);
        });
    });
    return promise.future();
}

QFuture<bool> KeyRing::readKeychain(const Provider &provider)
{
    const auto isKeychains = [this, provider] {
        const KeySource source = sourceOf(provider);
        return source == KeySource::None || source == KeySource::Keychain;
    };
    if (!isKeychains() || provider.baseUrl.isEmpty())
        return readyFuture(false);
    const Promise<bool> promise;
    QMetaObject::invokeMethod(this, [=, this] {
        whenFinished(
            keychain::read(keychain::entryName(provider)), this, [=, this](const Result<QString> &stored) {
                Entry entry = entryFor(provider);
                const QString key = stored.value_or(entry.key.text);
                const bool hasChanged = isKeychains() && key != entry.key.text;
                if (hasChanged)
                    entry = {{key}, key.isEmpty() ? KeySource::None : KeySource::Keychain, entry.wasEntered};
                if (isKeychains())
                    setEntry(provider, entry);
                promise.resolve(hasChanged);
            });
    });
    return promise.future();
}

QFuture<Result<void>> KeyRing::store(const Provider &provider, const QString &key)
{
    setEntry(provider, {{key}, KeySource::ThisRun, true});
    return mapFuture(
        keychain::write(keychain::entryName(provider), key), this,
        [this, provider, key](const Result<void> &stored) {
            if (!stored)
                return Result<void>(
                    fail(stored.error().kind,
                         tr("There is no system keychain to keep the key in, so it lasts for this run only.")
                             + u" (%1)"_s.arg(stored.error().message)));
            if (keyFor(provider).text == key)
                setEntry(provider, {{key}, KeySource::Keychain, true});
            return stored;
        });
}

void KeyRing::forget(const Provider &provider)
{
    setEntry(provider, {});
    keychain::remove(keychain::entryName(provider));
    if (provider.usesPlan())
        m_signIns.signOut(ChatGptSignIn::credentialsName(provider));
}

KeyRing::Entry KeyRing::entryFor(const Provider &provider) const
{
    const QMutexLocker lock(&m_mutex);
    Entry stored = m_entries.value(keychain::entryName(provider));
    if (provider.usesPlan()) {
        const QString token = m_signIns.cached(ChatGptSignIn::credentialsName(provider)).accessToken;
        return {.key = {token},
                .source = token.isEmpty() ? KeySource::None : KeySource::Plan,
                .failure = stored.failure};
    }
    if (stored.wasEntered)
        return stored;
    const bool takesToken = provider.keyVariable == Provider::named(defaultProvider).keyVariable;
    if (const QString token = m_environment.value(tokenVariable); takesToken && !token.isEmpty())
        return {{token, ApiKey::Form::Bearer}, KeySource::EnvironmentToken};
    // A token wins over a key, wherever each is set.
    const ProviderAccess &access = provider.access;
    if (const QString key = m_environment.value(provider.keyVariable);
        !key.isEmpty() && access.key.form != ApiKey::Form::Bearer)
        return {{key}, KeySource::Environment};
    if (!access.key.text.isEmpty())
        return {access.key, KeySource::ClaudeSettings};
    return access.keyHelper.isEmpty()
        ? stored
        : m_helperEntries.value(access.keyHelper, {.source = KeySource::Helper});
}

void KeyRing::setEntry(const Provider &provider, const Entry &entry)
{
    const QMutexLocker lock(&m_mutex);
    m_entries.insert(keychain::entryName(provider), entry);
}

} // namespace systole
