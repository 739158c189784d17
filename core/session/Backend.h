#pragma once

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
};

/// What the window needs from the program around it, beside its open sessions. Use it from the main thread.
/// Nothing in it blocks.
class Backend
{
public:
    struct Memory {
        QString path;
        QString text;
    };

    virtual ~Backend() = default;

    virtual QFuture<Result<void>> saveSetting(const UserSetting &setting) = 0;
    /// Returns the settings that hold in the project at `root` or, if that is empty, outside any project.
    virtual QFuture<Result<Settings>> readSettings(const QString &root) = 0;
    virtual QFuture<Result<void>> removeRule(const QString &root, const RuleText &rule,
                                             RuleEffect effect) = 0;
    virtual QFuture<Result<void>> saveTrust(const QString &root, const QList<Grant> &grants,
                                            bool trusted) = 0;

    virtual QFuture<Result<Memory>> readMemory(const QString &root) = 0;
    /// Saves what the user has made of the text `base`. Notes that a session has added since are kept.
    virtual QFuture<Result<void>> saveMemory(const QString &root, const QString &edited,
                                             const QString &base) = 0;

    /// Reads the session's project, and locks its file. Follow it with startSession() or abandonSession().
    virtual QFuture<Result<SessionInfo>> prepareSession(const SessionChoice &choice) = 0;
    virtual std::unique_ptr<SessionConnection> startSession(const QString &id) = 0;
    virtual void abandonSession(const QString &id) = 0;

    /// Returns the latest stored sessions, of every project.
    virtual QFuture<QList<StoredSession>> listSessions() = 0;
    virtual QFuture<QList<SessionMatch>> searchSessions(const QString &phrase,
                                                        const std::stop_token &stop) = 0;
    virtual QFuture<Result<void>> renameSession(const QString &id, const QString &title) = 0;
    /// Fails if the session is open.
    virtual QFuture<Result<void>> deleteSession(const QString &id) = 0;

    /// Looks for the provider's key, which sessions use from then on.
    virtual QFuture<KeySource> findKey(const Provider &provider) = 0;
    /// Sessions use the key at once. The result is a failure if the keychain cannot keep it beyond this run.
    virtual QFuture<Result<void>> setKey(const Provider &provider, const QString &key) = 0;
    virtual void forgetKey(const Provider &provider) = 0;
    /// Lists the provider's models, which also tests the connection. An empty `key` stands for the one in
    /// use.
    virtual QFuture<ModelListing> listModels(const Provider &provider, const QString &key) = 0;
    /// Lets OpenAI's variables choose the provider for this run, for a user who has chosen none and has no
    /// key for the usual one. Returns false if the variables are not set, or have chosen already.
    virtual bool presumeProviderOfEnvironment() = 0;
};

} // namespace systole
