#pragma once

#include "app/environment/KeyRing.h"
#include "core/session/Backend.h"

namespace systole {

/// Joins the real parts: the disk, the network and the keychain. It must outlive its sessions.
class SystemBackend final : public QObject, public Backend
{
    Q_OBJECT

public:
    struct Options {
        Locations locations;
        SettingsOverrides overrides;
        QHash<QString, QString> environmentKeys; ///< By the names of their variables.
        bool interactive = true;
        bool reportRawEvents = false;
        QFuture<void> environmentIsReady; ///< No session starts before.
    };

    explicit SystemBackend(const Options &options);

    QFuture<Result<void>> saveSetting(const UserSetting &setting) override;
    QFuture<Result<Settings>> readSettings(const QString &root) override;
    QFuture<Result<Memory>> readMemory(const QString &root) override;
    QFuture<Result<void>> saveMemory(const QString &root, const QString &edited,
                                     const QString &base) override;
    QFuture<Result<void>> removeRule(const QString &root, const RuleText &rule, RuleEffect effect) override;
    QFuture<Result<void>> saveTrust(const QString &root, const QList<Grant> &grants, bool trusted) override;
    QFuture<Result<SessionPlan>> planSession(const SessionChoice &choice) override;
    QFuture<QList<StoredSession>> listSessions() override;
    QFuture<QList<SessionMatch>> searchSessions(const QString &phrase, const std::stop_token &stop) override;
    QFuture<Result<void>> renameSession(const QString &id, const QString &title) override;
    QFuture<Result<void>> deleteSession(const QString &id) override;
    QFuture<KeySource> findKey(const Provider &provider) override;
    QFuture<Result<void>> setKey(const Provider &provider, const QString &key) override;
    void forgetKey(const Provider &provider) override { m_keys.forget(provider); }
    QFuture<ModelListing> listModels(const Provider &provider, const QString &key) override;
    bool presumeProviderOfEnvironment() override;
    std::unique_ptr<QueryEngine> startSession(const SessionPlan &plan) override;

private:
    Options m_options;
    SessionStore m_store;
    QThreadPool m_inOrder; ///< For what writes, and what must see those writes.
    KeyRing m_keys;
};

} // namespace systole
