#include "app/environment/KeyRing.h"

#include "core/settings/Keychain.h"

using namespace Qt::StringLiterals;

namespace systole {

KeyRing::KeyRing(const QHash<QString, QString> &environment)
    : m_environment(environment)
{
}

QFuture<bool> KeyRing::find(const Provider &provider)
{
    const bool hasKey = !keyFor(provider).isEmpty();
    if (const QMutexLocker lock(&m_mutex); hasKey || m_entries.contains(keychain::entryName(provider)))
        return readyFuture(hasKey);
    const Promise<bool> promise;
    QMetaObject::invokeMethod(this, [this, provider, promise] {
        whenFinished(reread(provider), this,
                     [this, provider, promise](bool) { promise.resolve(!keyFor(provider).isEmpty()); });
    });
    return promise.future();
}

QFuture<bool> KeyRing::reread(const Provider &provider)
{
    const auto isKeychains = [this, provider] {
        const KeySource source = sourceOf(provider);
        return source == KeySource::None || source == KeySource::Keychain;
    };
    if (!isKeychains() || provider.baseUrl.isEmpty())
        return readyFuture(false);
    const Promise<bool> promise;
    QMetaObject::invokeMethod(this, [=, this] {
        whenFinished(keychain::read(provider), this, [=, this](const Result<QString> &stored) {
            Entry entry = entryFor(provider);
            const QString key = stored.value_or(entry.key);
            const bool hasChanged = isKeychains() && key != entry.key;
            if (hasChanged)
                entry = {key, key.isEmpty() ? KeySource::None : KeySource::Keychain, entry.wasEntered};
            if (isKeychains())
                setEntry(provider, entry);
            promise.resolve(hasChanged);
        });
    });
    return promise.future();
}

QFuture<Result<void>> KeyRing::store(const Provider &provider, const QString &key)
{
    setEntry(provider, {key, KeySource::ThisRun, true});
    return mapFuture(keychain::write(provider, key), this, [this, provider, key](const Result<void> &stored) {
        if (!stored)
            return Result<void>(
                fail(stored.error().kind,
                     tr("There is no system keychain to keep the key in, so it lasts for this run only.")
                         + u" (%1)"_s.arg(stored.error().message)));
        if (keyFor(provider) == key)
            setEntry(provider, {key, KeySource::Keychain, true});
        return stored;
    });
}

void KeyRing::forget(const Provider &provider)
{
    setEntry(provider, {});
    keychain::remove(provider);
}

KeyRing::Entry KeyRing::entryFor(const Provider &provider) const
{
    const QMutexLocker lock(&m_mutex);
    const Entry entry = m_entries.value(keychain::entryName(provider));
    const QString inEnvironment = m_environment.value(provider.keyVariable);
    return entry.wasEntered || inEnvironment.isEmpty() ? entry : Entry{inEnvironment, KeySource::Environment};
}

void KeyRing::setEntry(const Provider &provider, const Entry &entry)
{
    const QMutexLocker lock(&m_mutex);
    m_entries.insert(keychain::entryName(provider), entry);
}

} // namespace systole
