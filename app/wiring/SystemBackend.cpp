#include "app/wiring/SystemBackend.h"

#include "core/model/AnthropicAdapter.h"
#include "core/model/HttpModelClient.h"
#include "core/settings/Keychain.h"
#include "core/workspace/DiskWorkspace.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxListedSessions = 200;

} // namespace

SystemBackend::SystemBackend(const Options &options)
    : m_options(options)
    , m_store(options.locations)
    , m_keys(options.environmentKey)
{
    m_inOrder.setMaxThreadCount(1);
}

SystemBackend::~SystemBackend() = default;

QFuture<Result<void>> SystemBackend::saveSetting(const UserSetting &setting)
{
    return QtConcurrent::run(&m_inOrder, &UserSetting::save, setting, m_options.locations);
}

QFuture<Result<Settings>> SystemBackend::readSettings(const QString &root)
{
    return QtConcurrent::run(&m_inOrder, loadSettings, m_options.locations, root, m_options.overrides);
}

QFuture<Result<void>> SystemBackend::removeRule(const QString &root, const RuleText &rule, RuleEffect effect)
{
    return QtConcurrent::run(&m_inOrder, systole::removeRule, m_options.locations, root, rule, effect);
}

QFuture<Result<void>> SystemBackend::saveTrust(const QString &root, const QList<Grant> &grants, bool trusted)
{
    return QtConcurrent::run(&m_inOrder, systole::saveTrust, m_options.locations, root, grants, trusted);
}

QFuture<Result<SessionPlan>> SystemBackend::planSession(const SessionChoice &choice)
{
    return QtConcurrent::run(systole::planSession, choice, m_options.locations, m_options.overrides);
}

QFuture<QList<StoredSession>> SystemBackend::listSessions()
{
    return QtConcurrent::run(&m_inOrder, &SessionStore::list, m_store, QString(), maxListedSessions);
}

QFuture<QList<SessionMatch>> SystemBackend::searchSessions(const QString &phrase, const std::stop_token &stop)
{
    return QtConcurrent::run(systole::searchSessions, m_store, phrase, maxListedSessions, stop);
}

QFuture<Result<void>> SystemBackend::renameSession(const QString &id, const QString &title)
{
    return QtConcurrent::run(&m_inOrder, &SessionStore::rename, m_store, id, title);
}

QFuture<Result<void>> SystemBackend::deleteSession(const QString &id)
{
    return QtConcurrent::run(&m_inOrder, &SessionStore::remove, m_store, id);
}

QFuture<Backend::KeySource> SystemBackend::findKey(const QUrl &server)
{
    if (!m_keys.keyFor(server).isEmpty())
        return readyFuture(m_keySources.value(server, KeySource::Environment));
    return mapFuture(keychain::read(server), this, [this, server](const Result<QString> &key) {
        if (!key || key->isEmpty())
            return KeySource::None;
        m_keys.setKey(server, *key);
        return m_keySources[server] = KeySource::Keychain;
    });
}

QFuture<Result<void>> SystemBackend::setKey(const QUrl &server, const QString &key)
{
    m_keys.setKey(server, key);
    m_keySources.insert(server, KeySource::ThisRun);
    return mapFuture(keychain::write(server, key), this, [this, server](const Result<void> &stored) {
        if (stored)
            m_keySources.insert(server, KeySource::Keychain);
        return stored;
    });
}

QFuture<std::expected<Milliseconds, ModelError>> SystemBackend::testKey(const QUrl &server,
                                                                        const QString &key)
{
    const auto endpoint = [server, tried = key.isEmpty() ? m_keys.keyFor(server) : key] {
        return Endpoint{server, tried};
    };
    m_tester = std::make_unique<HttpModelClient>(std::make_unique<AnthropicAdapter>(),
                                                 HttpModelClient::Credentials{endpoint}, m_clock,
                                                 Settings().streamIdleTimeout);
    return m_tester->testConnection();
}

std::unique_ptr<QueryEngine> SystemBackend::startSession(const SessionPlan &plan)
{
    const QUrl server = plan.project.settings.baseUrl;
    const HttpModelClient::Credentials credentials{
        .current = [this, server] { return Endpoint{server, m_keys.keyFor(server)}; },
        .reread = [this, server] { return rereadKey(server); }};
    const auto makeModelClient = [credentials,
                                  idleTimeout = plan.project.settings.streamIdleTimeout](Clock &clock) {
        return std::make_unique<HttpModelClient>(std::make_unique<AnthropicAdapter>(), credentials, clock,
                                                 idleTimeout);
    };
    const auto makeWorkspace = [root = plan.project.root, journals = m_options.locations.undoJournals()] {
        return std::make_unique<DiskWorkspace>(root, journals);
    };
    return std::make_unique<QueryEngine>(SessionSetup{plan, m_options.locations, m_options.interactive,
                                                      m_options.reportRawEvents, makeModelClient,
                                                      makeWorkspace});
}

QFuture<bool> SystemBackend::rereadKey(const QUrl &server)
{
    const Promise<bool> promise;
    QMetaObject::invokeMethod(this, [this, server, promise] {
        if (m_keySources.value(server) != KeySource::Keychain) {
            promise.fulfil(false);
            return;
        }
        whenFinished(keychain::read(server), this, [this, server, promise](const Result<QString> &key) {
            const bool changed = key && *key != m_keys.keyFor(server);
            if (changed)
                m_keys.setKey(server, *key);
            promise.fulfil(changed);
        });
    });
    return promise.future();
}

} // namespace systole
