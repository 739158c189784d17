#include "app/wiring/SystemBackend.h"

#include "core/model/AnthropicAdapter.h"
#include "core/model/HttpModelClient.h"
#include "core/settings/Keychain.h"
#include "core/workspace/DiskWorkspace.h"

#include <QUuid>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

SystemBackend::SystemBackend(const Options &options)
    : m_options(options)
    , m_keys(options.environmentKey)
{
}

SystemBackend::~SystemBackend() = default;

QFuture<Result<void>> SystemBackend::saveDefaultModel(const QString &id)
{
    return QtConcurrent::run(saveUserSetting, m_options.locations, u"model"_s, QJsonValue(id));
}

QFuture<Result<Project>> SystemBackend::openProject(const QString &folder)
{
    return QtConcurrent::run(systole::openProject, folder, m_options.locations, m_options.overrides);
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
    const Endpoint endpoint{server, key.isEmpty() ? m_keys.keyFor(server) : key};
    m_tester = std::make_unique<HttpModelClient>(
        std::make_unique<AnthropicAdapter>(), [endpoint] { return endpoint; }, m_clock,
        Settings().streamIdleTimeout);
    return m_tester->testConnection();
}

std::unique_ptr<QueryEngine> SystemBackend::startSession(const Project &project)
{
    const auto endpoint = [&keys = m_keys, server = project.settings.baseUrl] {
        return Endpoint{server, keys.keyFor(server)};
    };
    return std::make_unique<QueryEngine>(
        SessionSetup{.id = QUuid::createUuid().toString(QUuid::WithoutBraces),
                     .project = project,
                     .locations = m_options.locations,
                     .interactive = m_options.interactive,
                     .reportRawEvents = m_options.reportRawEvents,
                     .makeModelClient =
                         [endpoint, idleTimeout = project.settings.streamIdleTimeout](Clock &clock) {
                             return std::make_unique<HttpModelClient>(std::make_unique<AnthropicAdapter>(),
                                                                      endpoint, clock, idleTimeout);
                         },
                     .makeWorkspace =
                         [root = project.root, journals = m_options.locations.undoJournals()] {
                             return std::make_unique<DiskWorkspace>(root, journals);
                         }});
}

} // namespace systole
