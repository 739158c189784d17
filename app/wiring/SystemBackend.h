#pragma once

#include "app/wiring/KeyRing.h"
#include "core/session/Backend.h"

namespace systole {

class HttpModelClient;

/// Joins the real parts: the disk, the network and the keychain. It must outlive its sessions.
class SystemBackend final : public QObject, public Backend
{
    Q_OBJECT

public:
    struct Options {
        Locations locations;
        SettingsOverrides overrides;
        QString environmentKey;
        bool interactive = true;
        bool reportRawEvents = false;
    };

    explicit SystemBackend(const Options &options);
    ~SystemBackend() override;

    QFuture<Result<void>> saveSetting(const UserSetting &setting) override;
    QFuture<Result<Settings>> readSettings(const QString &root) override;
    QFuture<Result<void>> removeRule(const QString &root, const RuleText &rule, RuleEffect effect) override;
    QFuture<Result<void>> saveTrust(const QString &root, const QList<Grant> &grants, bool trusted) override;
    QFuture<Result<SessionPlan>> planSession(const SessionChoice &choice) override;
    QFuture<QList<StoredSession>> listSessions() override;
    QFuture<QList<SessionMatch>> searchSessions(const QString &phrase, const std::stop_token &stop) override;
    QFuture<Result<void>> renameSession(const QString &id, const QString &title) override;
    QFuture<Result<void>> deleteSession(const QString &id) override;
    QFuture<KeySource> findKey(const QUrl &server) override;
    QFuture<Result<void>> setKey(const QUrl &server, const QString &key) override;
    QFuture<std::expected<Milliseconds, ModelError>> testKey(const QUrl &server, const QString &key) override;
    std::unique_ptr<QueryEngine> startSession(const SessionPlan &plan) override;

private:
    /// Safe to call from any thread.
    QFuture<bool> rereadKey(const QUrl &server);

    Options m_options;
    SessionStore m_store;
    QThreadPool m_inOrder; ///< For what writes, and what must see those writes.
    KeyRing m_keys;
    QHash<QUrl, KeySource> m_keySources;
    SystemClock m_clock;
    std::unique_ptr<HttpModelClient> m_tester;
};

} // namespace systole
