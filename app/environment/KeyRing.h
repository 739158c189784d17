#pragma once

#include "core/auth/CredentialStore.h"
#include "core/base/Result.h"
#include "core/model/KeyStore.h"
#include "core/protocol/KeySource.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QMutex>

namespace systole {

/// Holds the API keys of this run. A key that the user entered comes first, then the environment and Claude
/// Code's settings, a key helper, and the keychain. The object lives on the main thread, and only that thread
/// may change the keys.
class KeyRing final : public QObject, public KeyStore
{
    Q_OBJECT

public:
    /// `environment` holds the API keys by environment variable name. `signIns` holds a plan's tokens.
    KeyRing(const QHash<QString, QString> &environment, CredentialStore &signIns);

    QFuture<bool> find(const Provider &provider) override;
    ApiKey keyFor(const Provider &provider) const override { return entryFor(provider).key; }
    QFuture<bool> reread(const Provider &provider) override;
    QString helperFailure(const Provider &provider) const override { return entryFor(provider).failure; }

    /// Returns where the provider's key came from, as far as is known. It does not query the keychain.
    KeySource sourceOf(const Provider &provider) const { return entryFor(provider).source; }
    /// Saves `key` in the keychain. The key applies at once, even if the keychain cannot store it.
    QFuture<Result<void>> store(const Provider &provider, const QString &key);
    /// Drops the key that is held for `provider`, and deletes it from the keychain.
    void forget(const Provider &provider);

private:
    struct Entry {
        ApiKey key;
        KeySource source = KeySource::None;
        bool wasEntered = false;
        QString failure; ///< Why the helper or the renewal gave no key.
        QDeadlineTimer freshUntil; ///< The time after which the helper runs again.
    };

    QFuture<bool> readKeychain(const Provider &provider);
    /// Renews a plan's token if it is due or is `rejected`, and yields true if there is a usable one.
    QFuture<bool> renewSignIn(const Provider &provider, const QString &rejected);
    QFuture<bool> runHelper(const Provider &provider);
    Entry entryFor(const Provider &provider) const;
    void setEntry(const Provider &provider, const Entry &entry);

    const QHash<QString, QString> m_environment;
    CredentialStore &m_signIns;
    mutable QMutex m_mutex;
    QHash<QString, Entry> m_entries; ///< The keys, by keychain entry name.
    QHash<QString, Entry> m_helperEntries; ///< The keys that helpers printed, by command.
    QHash<QString, QFuture<Result<QString>>> m_runningHelpers;
};

} // namespace systole
