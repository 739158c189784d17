#include "core/serve/EngineServer.h"

#include "core/base/Overloaded.h"
#include "core/base/Resources.h"
#include "core/rpc/RpcJson.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString absoluteFolder(const QString &folder, const QString &home)
{
    if (folder.isEmpty())
        return folder;
    return QDir(home).absoluteFilePath(folder == u'~' || folder.startsWith(u"~/") ? u'.' + folder.sliced(1)
                                                                                  : folder);
}

} // namespace

EngineServer::EngineServer(Backend &backend, const QString &home, Clock &clock)
    : m_backend(backend)
    , m_home(home)
    , m_clock(clock)
    , m_requests(backend)
{
    m_cleanUp.setSingleShot(true);
    connect(&m_cleanUp, &QTimer::timeout, this, &EngineServer::dropWhatIsUnused);
}

EngineServer::~EngineServer()
{
    // A client must not open its session again here while that is closing.
    qDeleteAll(findChildren<ClientSocket *>(Qt::FindDirectChildrenOnly));
    for (const auto &[id, session] : m_sessions)
        session->close();
}

void EngineServer::serve(int descriptor)
{
    auto *socket = new ClientSocket(descriptor, this);
    connect(socket, &ClientSocket::received, this, std::bind_front(&EngineServer::greet, this, socket),
            Qt::SingleShotConnection);
    connect(socket, &QObject::destroyed, &m_cleanUp, qOverload<>(&QTimer::start));
}

void EngineServer::greet(ClientSocket *socket, const ClientMessage &message)
{
    const auto *greeting = message.content ? std::get_if<Initialize>(&*message.content) : nullptr;
    if (greeting && greeting->protocol == protocolVersion) {
        channelNamed(greeting->client).connectTo(socket, message.id, *greeting);
        return;
    }
    Result<RpcValue> refusal = EngineInfo{protocolVersion, version()};
    if (!greeting)
        refusal = message.content ? fail(ErrorKind::InvalidInput, u"The first request must be initialize."_s)
                                  : fail(message.content);
    socket->write(encodeMessage({0, RpcReply{message.id, refusal}}));
    socket->abort();
}

ClientChannel &EngineServer::channelNamed(const QString &name)
{
    if (const auto known = std::ranges::find(m_clients, name, &ClientChannel::name);
        known != m_clients.end() && !name.isEmpty())
        return **known;
    ClientChannel *client = m_clients.emplace_back(std::make_unique<ClientChannel>(name, m_clock)).get();
    connect(client, &ClientChannel::changed, &m_cleanUp, qOverload<>(&QTimer::start));
    connect(client, &ClientChannel::hostRequested, this,
            [this, client](qint64 id, const HostRequest &data) { handle(*client, id, data); });
    connect(client, &ClientChannel::sessionRequested, this,
            [this, client](qint64 id, const SessionRequest &data) {
                if (HostedSession *session = sessionOf(*client, data.session))
                    session->handle(id, data.request);
                else
                    client->reply(id,
                                  fail(ErrorKind::Unavailable, tr("This window no longer has the session.")));
            });
    return *client;
}

void EngineServer::handle(ClientChannel &client, qint64 id, const HostRequest &data)
{
    std::visit(Overloaded{[&](const host::OpenSession &opening) {
                              SessionChoice choice = opening.choice;
                              choice.folder = absoluteFolder(choice.folder, m_home);
                              openSession(client, id, choice);
                          },
                          [&](const host::LeaveSession &leaving) {
                              if (HostedSession *session = sessionOf(client, leaving.id))
                                  session->leave();
                              client.reply(id, Done());
                          },
                          [&](const auto &other) {
                              whenFinished(
                                  m_requests.handle(other), &client,
                                  [&client, id](const Result<RpcValue> &reply) { client.reply(id, reply); });
                          }},
               data);
}

void EngineServer::openSession(ClientChannel &client, qint64 id, const SessionChoice &choice)
{
    const bool isLatest = choice.kind == SessionChoice::Kind::Latest;
    if (!isLatest && !m_sessions.contains(choice.id)) {
        startSession(client, id, choice);
        return;
    }
    // The store knows which session is the latest, and an open session's present title and marks.
    whenFinished(m_backend.listSessions(), &client, [=, this, &client](const QList<StoredSession> &all) {
        const auto listed = isLatest
            ? std::ranges::find(all, QDir(choice.folder).canonicalPath(), &StoredSession::root)
            : std::ranges::find(all, choice.id, &StoredSession::id);
        const StoredSession stored = listed != all.end() ? *listed : StoredSession{.id = choice.id};
        const auto open = m_sessions.find(stored.id);
        if (open == m_sessions.end()) {
            startSession(client, id, choice);
        } else if (HostedSession &session = *open->second; session.isClosing()) {
            connect(
                &session, &QObject::destroyed, &client,
                [=, this, &client] { openSession(client, id, choice); }, Qt::QueuedConnection);
        } else {
            SessionInfo info = session.info();
            info.kind = SessionChoice::Kind::Stored;
            info.title = listed != all.end() ? stored.title : info.title;
            info.marks = stored.marks;
            client.reply(id, info);
            session.attach(client);
        }
    });
}

void EngineServer::startSession(ClientChannel &client, qint64 id, const SessionChoice &choice)
{
    whenFinished(m_backend.prepareSession(choice), &client,
                 [this, &client, id](const Result<SessionInfo> &info) {
                     client.reply(id, info ? Result<RpcValue>(*info) : fail(info));
                     if (!info)
                         return;
                     auto &session = m_sessions[info->id] =
                         std::make_unique<HostedSession>(m_backend.startSession(info->id), *info, m_clock);
                     session->attach(client);
                     connect(
                         session.get(), &HostedSession::closed, this,
                         [this, sessionId = info->id] {
                             m_sessions.erase(sessionId);
                             m_cleanUp.start();
                         },
                         Qt::QueuedConnection);
                 });
}

HostedSession *EngineServer::sessionOf(const ClientChannel &client, const QString &id) const
{
    const auto found = m_sessions.find(id);
    return found != m_sessions.end() && found->second->client() == &client ? found->second.get() : nullptr;
}

void EngineServer::dropWhatIsUnused()
{
    std::erase_if(m_clients, [this](const std::unique_ptr<ClientChannel> &client) {
        const auto isOwn = [&client](const auto &entry) { return entry.second->client() == client.get(); };
        return !client->isConnected() && !client->hasOpenRequests()
            && std::ranges::none_of(m_sessions, isOwn);
    });
    if (m_clients.empty() && m_sessions.empty()
        && !findChild<ClientSocket *>(QString(), Qt::FindDirectChildrenOnly))
        emit finished();
}

} // namespace systole
