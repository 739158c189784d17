#pragma once

#include "app/environment/KeyRing.h"
#include "core/jobs/ProjectJobs.h"
#include "core/model/SessionKeys.h"
#include "core/session/Backend.h"
#include "core/store/SessionPlan.h"
#include "core/store/SessionStore.h"

#include <QPointer>

namespace systole {

/// Implements Backend with the real disk, network and keychain. It must outlive its sessions.
class SystemBackend final : public QObject, public Backend
{
    Q_OBJECT

public:
    struct Options {
        Locations locations;
        SettingsOverrides overrides;
        QHash<QString, QString> environmentKeys; ///< The API keys, by environment variable name.
        bool interactive = true; ///< True if a user is present to answer questions.
        bool reportRawEvents = false; ///< True if sessions also report the API's own stream events.
        QFuture<void> environmentIsReady; ///< No session starts before this future finishes.
    };

    explicit SystemBackend(const Options &options);

    /// Ends the jobs that still run.
    ~SystemBackend() override;
    QFuture<Result<void>> saveSetting(const UserSetting &setting) override;
    QFuture<Result<Settings>> readSettings(const QString &root) override;
    QFuture<Result<SetUpItems>> describeSetUp(const QString &root, const QList<McpStatus> &servers) override;
    QFuture<Result<Memory>> readMemory(const QString &root) override;
    QFuture<Result<void>> saveMemory(const QString &root, const QString &edited,
                                     const QString &base) override;
    QFuture<Result<void>> removeRule(const QString &root, const RuleText &rule, RuleEffect effect) override;
    QFuture<Result<void>> saveTrust(const QString &root, const QList<Grant> &grants, bool trusted) override;
    QFuture<Result<SessionInfo>> prepareSession(const SessionChoice &choice) override;
    /// Returns everything that was read for a session that has been prepared but not yet started.
    SessionPlan planOf(const QString &id) const { return m_prepared.value(id); }
    std::unique_ptr<SessionConnection> startSession(const QString &id) override;
    void abandonSession(const QString &id) override { m_prepared.remove(id); }
    QFuture<QList<StoredSession>> listSessions() override;
    QFuture<QList<SessionMatch>> searchSessions(const QString &phrase, const std::stop_token &stop) override;
    QFuture<QStringList> recentPrompts(const QString &root) override;
    QFuture<Result<void>> renameSession(const QString &id, const QString &title) override;
    QFuture<Result<void>> markSession(const QString &id, SessionMark mark, bool isSet) override;
    QFuture<Result<void>> deleteSession(const QString &id) override;
    QFuture<Result<QList<JobStatus>>> listJobs(const QString &root) override;

    QFuture<Result<JobState>> runJob(const QString &root, const QString &name,
                                     const QStringList &arguments) override;

    void stopJob(const QString &root, const QString &name) override;

    QFuture<Result<QString>> scheduleJob(const QString &root, const QString &name, bool isScheduled) override;
    QFuture<KeySource> findKey(const Provider &provider) override;
    QFuture<Result<void>> setKey(const Provider &provider, const QString &key) override;
    void forgetKey(const Provider &provider) override { m_keys.forget(provider); }
    ApiKey keyToLend(const Provider &provider) const override;

    QFuture<Result<void>> lendKey(const QString &sessionId, const Provider &provider,
                                  const ApiKey &key) override;
    QFuture<Result<PendingSignIn>> signIn(const Provider &provider, QObject *owner) override;
    QFuture<Result<void>> signOut(const Provider &provider) override;
    Account accountOf(const Provider &provider) const override;
    QFuture<ModelListing> listModels(const Provider &provider, const QString &key) override;
    QFuture<Diagnoses> checkSetUp(const QString &root, const std::optional<Provider> &provider) override;
    QString testConversationOffer(const Provider &provider) const override;
    QFuture<Diagnoses> playTestConversation(const Provider &provider, QObject *owner) override;
    bool useProviderFromEnvironment() override;

    const Options &options() const { return m_options; }
    CredentialStore &signIns() { return m_signIns; }

signals:
    void jobWarned(const QString &text);

private:
    std::unique_ptr<SessionConnection> start(const SessionPlan &plan, bool interactive);
    Options m_options;
    SessionStore m_store;
    QHash<QString, SessionPlan> m_prepared; ///< The plans of the prepared sessions, by session id.
    /// A single thread, which keeps writes in order with the reads that must see them.
    QThreadPool m_serialPool;
    CredentialStore m_signIns;
    KeyRing m_keys;
    QHash<QString, std::weak_ptr<SessionKeys>> m_sessionKeys; ///< By session id.
    QHash<std::pair<QString, QString>, QPointer<JobRun>> m_jobRuns; ///< By project and name.
};

} // namespace systole
