#pragma once

#include "core/remote/RemoteSession.h"

namespace systole {

/// Implements Backend for another machine. The ids that it takes and returns are each a HostPath, and roots
/// are plain paths there. It must outlive its sessions.
class RemoteBackend final : public QObject, public Backend
{
    Q_OBJECT

public:
    /// `local` keeps the settings of the window, among them how to reach `host`.
    RemoteBackend(const QString &host, Backend &local, const std::function<RemoteSettings()> &settings,
                  Clock &clock);
    ~RemoteBackend() override;

    RemoteLink &link() { return m_link; }
    bool hasSessions() const { return m_sessionCount > 0; }

    QFuture<Result<void>> saveSetting(const UserSetting &setting) override;
    QFuture<Result<Settings>> readSettings(const QString &root) override;
    QFuture<Result<SetUpItems>> describeSetUp(const QString &root, const QList<McpStatus> &servers) override;
    QFuture<Result<void>> removeRule(const QString &root, const RuleText &rule, RuleEffect effect) override;
    QFuture<Result<void>> saveTrust(const QString &root, const QList<Grant> &grants, bool trusted) override;
    QFuture<Result<Memory>> readMemory(const QString &root) override;
    QFuture<Result<void>> saveMemory(const QString &root, const QString &edited,
                                     const QString &base) override;
    QFuture<Result<SessionInfo>> prepareSession(const SessionChoice &choice) override;
    std::unique_ptr<SessionConnection> startSession(const QString &id) override;
    void abandonSession(const QString &id) override;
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
    void forgetKey(const Provider &provider) override;
    ApiKey keyToLend(const Provider &) const override { return {}; }
    QFuture<Result<void>> lendKey(const QString &sessionId, const Provider &provider,
                                  const ApiKey &key) override;
    QFuture<Result<PendingSignIn>> signIn(const Provider &provider, QObject *owner) override;
    QFuture<Result<void>> signOut(const Provider &provider) override;
    Account accountOf(const Provider &) const override { return {}; }
    QFuture<ModelListing> listModels(const Provider &provider, const QString &key) override;
    QFuture<Diagnoses> checkSetUp(const QString &root, const std::optional<Provider> &provider) override;
    QString testConversationOffer(const Provider &provider) const override
    {
        return m_local.testConversationOffer(provider);
    }
    QFuture<Diagnoses> playTestConversation(const Provider &provider, QObject *owner) override;
    bool useProviderFromEnvironment() override { return false; }

signals:
    /// See RemoteSession::lost(). The signal comes once the link is up.
    void sessionLost(const QString &id);
    void sessionTakenOver(const QString &id);

private:
    /// Sends the request, and returns a future for what `convert` makes of the reply.
    template <typename Data, typename Convert = std::identity>
    auto call(const Data &data, const Convert &convert = {});
    template <typename Data>
    QFuture<Result<void>> perform(const Data &data);

    Result<SessionInfo> adopt(Result<SessionInfo> info);
    QString withHost(const QString &id) const;
    JobState withHost(JobState state) const;

    QString m_host;
    Backend &m_local;
    RemoteLink m_link;
    int m_sessionCount = 0;
    std::multimap<QString, std::unique_ptr<RemoteSession>> m_prepared; ///< By id.
    /// The keys that the user has lent, by session. A new engine gets a key again along with its session.
    QHash<QString, host::LendKey> m_loans;
    QHash<QString, std::weak_ptr<UnsavedProgress>> m_progress; ///< By the session's id on its machine.
};

} // namespace systole
