#pragma once

#include "core/model/ModelList.h"
#include "core/protocol/KeySource.h"
#include "core/session/QueryEngine.h"
#include "core/settings/SettingsWriter.h"
#include "core/store/SessionSearch.h"

namespace systole {

/// What the window and the headless runner need from the program around them. Use from the main thread;
/// nothing in it blocks.
class Backend
{
public:
    struct Memory {
        QString path;
        QString text;
    };

    virtual ~Backend() = default;

    virtual QFuture<Result<void>> saveSetting(const UserSetting &setting) = 0;
    /// As they hold in that project or, without one, outside any.
    virtual QFuture<Result<Settings>> readSettings(const QString &root) = 0;
    virtual QFuture<Result<void>> removeRule(const QString &root, const RuleText &rule,
                                             RuleEffect effect) = 0;
    virtual QFuture<Result<void>> saveTrust(const QString &root, const QList<Grant> &grants,
                                            bool trusted) = 0;

    virtual QFuture<Result<Memory>> readMemory(const QString &root) = 0;
    /// As MemoryFile::save().
    virtual QFuture<Result<void>> saveMemory(const QString &root, const QString &edited,
                                             const QString &base) = 0;

    virtual QFuture<Result<SessionPlan>> planSession(const SessionChoice &choice) = 0;
    /// The latest stored sessions, of every project.
    virtual QFuture<QList<StoredSession>> listSessions() = 0;
    virtual QFuture<QList<SessionMatch>> searchSessions(const QString &phrase,
                                                        const std::stop_token &stop) = 0;
    virtual QFuture<Result<void>> renameSession(const QString &id, const QString &title) = 0;
    /// Fails if the session is open.
    virtual QFuture<Result<void>> deleteSession(const QString &id) = 0;

    /// Looks for the provider's key, which sessions use from then on.
    virtual QFuture<KeySource> findKey(const Provider &provider) = 0;
    /// Sessions use the key at once. It fails if the keychain cannot keep it beyond this run.
    virtual QFuture<Result<void>> setKey(const Provider &provider, const QString &key) = 0;
    virtual void forgetKey(const Provider &provider) = 0;
    /// Also a test of the connection. An empty `key` stands for the one in use.
    virtual QFuture<ModelListing> listModels(const Provider &provider, const QString &key) = 0;

    /// For a user who has chosen no provider and has no key for the usual one: lets OpenAI's variables choose
    /// for this run. False if they are not set, or have chosen already.
    virtual bool presumeProviderOfEnvironment() = 0;

    virtual std::unique_ptr<QueryEngine> startSession(const SessionPlan &plan) = 0;
};

} // namespace systole
