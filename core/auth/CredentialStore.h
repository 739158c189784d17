#pragma once

#include "core/auth/Credentials.h"

#include <QMutex>
#include <QNetworkAccessManager>
#include <QThreadPool>

namespace systole {

/// Keeps the tokens of OAuth sign-ins in the system keychain, and renews them. Without a keychain, they last
/// for this run. The object lives on the main thread, and its functions may be called from any thread.
class CredentialStore : public QObject
{
    Q_OBJECT

public:
    /// Processes that share `lockFolder` never renew a token at the same time.
    explicit CredentialStore(const QString &lockFolder);

    /// Returns what this process last knew of the sign-in `name`, without asking the keychain.
    Credentials cached(const QString &name) const;
    QFuture<Credentials> load(const QString &name);
    /// The credentials apply at once, even if the keychain cannot store them.
    QFuture<Result<void>> save(const QString &name, const Credentials &credentials);
    /// Returns why the keychain does not hold the latest credentials, or an empty string.
    QString storageProblem(const QString &name) const;

    /// Returns an access token that is neither due nor `rejected`. Fails with NotFound if the user has not
    /// signed in.
    QFuture<Result<QString>> accessToken(const QString &name, const QString &rejected = {});
    /// Forgets the tokens, and has the server revoke them. They are forgotten even if that fails.
    QFuture<Result<void>> signOut(const QString &name);

signals:
    /// Emitted when a sign-in has a new access token, or has lost it.
    void tokenChanged(const QString &name);

private:
    struct Entry {
        Credentials credentials;
        QString storageProblem;
    };

    /// Calls `work` on this object's thread, and returns its result.
    template <typename Work>
    auto onOwnThread(const Work &work);
    void remember(const QString &name, const Entry &entry);
    QFuture<Result<QString>> renewIfNeeded(const QString &name, const Credentials &credentials,
                                           const QString &rejected);
    QFuture<Result<QString>> takeRenewal(const QString &name, const Credentials &before,
                                         const Result<AuthResponse> &response);
    QNetworkAccessManager &network();

    QString m_lockFolder;
    mutable QMutex m_mutex;
    QHash<QString, Entry> m_entries;
    /// Waits for the lock. It is destroyed after `m_context`, whose pending work may hold the lock.
    QThreadPool m_lockPool;
    QObject m_context;
    QNetworkAccessManager *m_network = nullptr; ///< A child of `m_context`, created on first use.
};

} // namespace systole
