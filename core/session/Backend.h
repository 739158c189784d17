#pragma once

#include "core/auth/BrowserRedirect.h"
#include "core/protocol/Diagnosis.h"
#include "core/protocol/Job.h"
#include "core/protocol/KeySource.h"
#include "core/protocol/SessionConnection.h"
#include "core/protocol/StoredSession.h"
#include "core/settings/ServedModel.h"
#include "core/settings/SettingsWriter.h"

#include <stop_token>

namespace systole {

/// A session that is ready to start.
struct SessionInfo {
    QString id;
    SessionChoice::Kind kind = SessionChoice::Kind::New;
    QString root;
    QString title; ///< Empty for a new session.
    PermissionMode mode = PermissionMode::Default;
    Settings settings;
    SessionMarks marks;
};

/// The services that the window needs apart from its open sessions: settings, stored sessions and API keys.
/// Use this class from the main thread. None of its functions block.
class Backend
{
public:
    /// The file that holds a project's remembered notes.
    struct Memory {
        QString path;
        QString text;
    };

    /// The ChatGPT account that the user is signed in to.
    struct Account {
        QString name;
        QString storageProblem; ///< Why the sign-in lasts for this run only, if it does.
    };

    virtual ~Backend() = default;

    virtual QFuture<Result<void>> saveSetting(const UserSetting &setting) = 0;
    /// Returns the settings that apply in the project at `root`, or outside any project if `root` is empty.
    virtual QFuture<Result<Settings>> readSettings(const QString &root) = 0;
    /// Lists what is in effect in the project at `root`, and what is not. `servers` are a session's, if any.
    virtual QFuture<Result<SetUpItems>> describeSetUp(const QString &root,
                                                      const QList<McpStatus> &servers) = 0;
    virtual QFuture<Result<void>> removeRule(const QString &root, const RuleText &rule,
                                             RuleEffect effect) = 0;
    /// Records whether the user trusts exactly these grants, replacing any earlier answer.
    virtual QFuture<Result<void>> saveTrust(const QString &root, const QList<Grant> &grants,
                                            bool trusted) = 0;

    virtual QFuture<Result<Memory>> readMemory(const QString &root) = 0;
    /// Saves `edited`, the user's edited version of `base`. Keeps notes that a session has added meanwhile.
    virtual QFuture<Result<void>> saveMemory(const QString &root, const QString &edited,
                                             const QString &base) = 0;

    /// Reads the session's project and locks the session's file. Call startSession() or abandonSession()
    /// afterwards.
    virtual QFuture<Result<SessionInfo>> prepareSession(const SessionChoice &choice) = 0;
    /// Starts a prepared session. `id` is SessionInfo::id from prepareSession().
    virtual std::unique_ptr<SessionConnection> startSession(const QString &id) = 0;
    virtual void abandonSession(const QString &id) = 0;

    /// Returns the most recent stored sessions across all projects.
    virtual QFuture<QList<StoredSession>> listSessions() = 0;
    virtual QFuture<QList<SessionMatch>> searchSessions(const QString &phrase,
                                                        const std::stop_token &stop) = 0;
    /// Returns the prompts of the latest sessions in the project at `root`, oldest first.
    virtual QFuture<QStringList> recentPrompts(const QString &root) = 0;
    virtual QFuture<Result<void>> renameSession(const QString &id, const QString &title) = 0;
    virtual QFuture<Result<void>> markSession(const QString &id, SessionMark mark, bool isSet) = 0;
    /// Deletes a stored session. Fails if the session is open.
    virtual QFuture<Result<void>> deleteSession(const QString &id) = 0;

    /// Returns the jobs that can run in the project at `root`.
    virtual QFuture<Result<QList<JobStatus>>> listJobs(const QString &root) = 0;
    /// Runs a job to its end. Fails with Conflict if the job is running already, in any process.
    virtual QFuture<Result<JobState>> runJob(const QString &root, const QString &name,
                                             const QStringList &arguments) = 0;
    /// Stops a run that runJob() has started.
    virtual void stopJob(const QString &root, const QString &name) = 0;
    /// Installs or removes a job's timer, and returns a message for the user.
    virtual QFuture<Result<QString>> scheduleJob(const QString &root, const QString &name,
                                                 bool isScheduled) = 0;
    /// Looks for the provider's key, which sessions use from then on.
    virtual QFuture<KeySource> findKey(const Provider &provider) = 0;
    /// Sets the provider's key, which sessions use at once. Fails if the keychain cannot store the key, in
    /// which case the key lasts only for this run.
    virtual QFuture<Result<void>> setKey(const Provider &provider, const QString &key) = 0;
    /// Removes the provider's key from memory and from the keychain. A key in the environment still applies.
    virtual void forgetKey(const Provider &provider) = 0;
    /// Returns the API key that findKey() has found on this machine. It is empty for a plan.
    virtual ApiKey keyToLend(const Provider &provider) const = 0;
    /// Has one open session use `key` for the provider's address. The key is not stored.
    virtual QFuture<Result<void>> lendKey(const QString &sessionId, const Provider &provider,
                                          const ApiKey &key) = 0;
    /// Begins a sign-in to the provider's plan. Destroying `owner` ends it.
    virtual QFuture<Result<PendingSignIn>> signIn(const Provider &provider, QObject *owner) = 0;
    virtual QFuture<Result<void>> signOut(const Provider &provider) = 0;
    /// Returns the account that findKey() has found for a plan.
    virtual Account accountOf(const Provider &provider) const = 0;
    /// Lists the provider's models, which also tests the connection. If `key` is empty, uses the current key.
    virtual QFuture<ModelListing> listModels(const Provider &provider, const QString &key) = 0;
    /// Checks the machine, and the way to `provider`, without contacting it. `root` may be empty.
    virtual QFuture<Diagnoses> checkSetUp(const QString &root, const std::optional<Provider> &provider) = 0;
    /// Says what playTestConversation() sends and costs.
    virtual QString testConversationOffer(const Provider &provider) const = 0;
    /// Talks to the provider's model, which costs money. Destroying `owner` ends the conversation.
    virtual QFuture<Diagnoses> playTestConversation(const Provider &provider, QObject *owner) = 0;
    /// Lets OpenAI's environment variables choose the provider for this run. This is for a user who has
    /// chosen no provider and has no key for the default provider. Returns false if the variables are not set
    /// or have already chosen the provider.
    virtual bool useProviderFromEnvironment() = 0;
};

} // namespace systole
