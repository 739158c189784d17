#include "core/mcp/McpServer.h"

#include "core/base/Json.h"
#include "core/conversation/TokenEstimate.h"
#include "core/mcp/HeadersHelper.h"
#include "core/mcp/HttpTransport.h"
#include "core/mcp/SseTransport.h"
#include "core/mcp/StdioTransport.h"
#include "core/permissions/McpNames.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using State = McpStatus::State;

constexpr qsizetype maxLogLength = 20'000;

} // namespace

McpServer::McpServer(const McpEntry &entry, Clock &clock, const UserAccess &user)
    : m_entry(entry)
    , m_clock(clock)
    , m_user(user)
    , m_authorization(entry, user.signIns)
{
    connect(&m_authorization, &McpAuthorization::tokenChanged, this, &McpServer::takeToken);
    setState(entry.disabledReason == McpEntry::DisabledReason::Untrusted ? State::Untrusted : State::Off);
}

McpStatus McpServer::status() const
{
    McpStatus status{.name = m_entry.name,
                     .state = m_state,
                     .target = m_entry.target,
                     .place = m_entry.place,
                     .isRemovable = m_entry.owner == McpEntry::Owner::Systole,
                     .problem = m_problem,
                     .protocol = m_state == State::Ready ? m_peer->version() : QString(),
                     .log = m_log,
                     .offersSignIn = m_authorization.isAvailable(),
                     .isSignedIn = !m_authorization.token().isEmpty(),
                     .signInAddress = m_signInAddress};
    if (status.problem.isEmpty())
        status.problem = m_authorization.storageProblem();
    for (const McpToolInfo &tool : m_tools) {
        status.tools.append(qualified(tool.name));
        status.toolTokens +=
            estimateTokens(PromptPrefix{.tools = {{status.tools.last(), tool.description, tool.schema}}});
    }
    if (hasResources() && !status.tools.contains(resourceToolName()))
        status.tools.append(resourceToolName());
    for (const QString &uri : m_resourceUris)
        status.resources.append(m_entry.name + u':' + uri);
    return status;
}

QString McpServer::qualified(const QString &name) const
{
    return mcpName(m_entry.name, name);
}

void McpServer::start()
{
    m_renewals = 0;
    open();
}

void McpServer::open()
{
    if (m_entry.disabledReason != McpEntry::DisabledReason::None)
        return;
    if (!m_entry.problem.isEmpty()) {
        fail({McpError::Kind::Lost, m_entry.problem});
        return;
    }
    const QFuture<bool> closing = close();
    m_problem.clear();
    setState(State::Starting);
    const auto entry = chainFuture(closing, this, [this](bool) { return withHelpersHeaders(m_entry, this); });
    whenFinished(entry, this, m_connection.get_token(), [this](const Result<McpEntry> &whole) {
        if (whole)
            connectPeer(*whole, !whole->usesSse);
        else
            fail({McpError::Kind::Lost, whole.error().message});
    });
}

QFuture<bool> McpServer::close()
{
    std::exchange(m_connection, {}).request_stop();
    if (McpPeer *peer = m_peer.release()) {
        peer->disconnect(this);
        connect(peer, &McpPeer::logged, this, &McpServer::log);
        m_closing = mapFuture(peer->close(), peer, [peer](bool closed) {
            peer->deleteLater();
            return closed;
        });
    }
    m_state = m_state == State::Ready ? State::Failed : m_state;
    return m_closing;
}

QFuture<McpAnswer> McpServer::call(const McpToolInfo &tool, const QJsonObject &arguments,
                                   const std::stop_token &stop)
{
    const Request request{u"tools/call"_s,
                          {{u"name"_s, tool.name}, {u"arguments"_s, arguments}},
                          {m_entry.callTimeout, stop, tool.headersFor(arguments)}};
    run(request);
    return request.promise.future();
}

QFuture<McpAnswer> McpServer::getPrompt(const QString &name, const QJsonObject &arguments,
                                        const std::stop_token &stop)
{
    return request(u"prompts/get"_s, {{u"name"_s, name}, {u"arguments"_s, arguments}}, stop);
}

QFuture<QList<McpResourceInfo>> McpServer::listResources(const std::stop_token &stop)
{
    const McpRequester send = [this, stop](const QString &method, const QJsonObject &params) {
        return request(method, params, stop);
    };
    return chainFuture(listAll(send, u"resources"_s, this), this, [this, send](const McpListing &listed) {
        return mapFuture(listAll(send, u"resources/templates"_s, this), this,
                         [listed](const McpListing &templates) {
                             QList<McpResourceInfo> resources;
                             std::ranges::transform(listed.value_or(QByteArrayList())
                                                        + templates.value_or(QByteArrayList()),
                                                    std::back_inserter(resources), &McpResourceInfo::from);
                             return resources;
                         });
    });
}

QFuture<McpAnswer> McpServer::readResource(const QString &uri, const std::stop_token &stop)
{
    return request(u"resources/read"_s, {{u"uri"_s, uri}}, stop);
}

QFuture<Result<PendingSignIn>> McpServer::signIn()
{
    const auto pending = m_authorization.signIn();
    const auto finished = chainFuture(pending, this, [this](const Result<PendingSignIn> &begun) {
        m_signInAddress = begun ? begun->url.toString(QUrl::FullyEncoded) : QString();
        emit stateChanged();
        return begun ? begun->finished : readyFuture<Result<void>>(systole::fail(begun));
    });
    whenFinished(finished, this, [this](const Result<void> &outcome) {
        m_signInAddress.clear();
        if (!outcome)
            m_problem = tr("The sign-in failed. %1").arg(outcome.error().message);
        emit stateChanged();
    });
    return pending;
}

QFuture<QJsonObject> McpServer::elicit(const QByteArray &params, const std::stop_token &stop)
{
    const auto question = elicitationIn(m_entry.name, params);
    if (!question) {
        log(question.error().message + u'\n');
        return readyFuture(elicitationResult({}, {}));
    }
    return mapFuture(m_user.ask(*question, stop), this, std::bind_front(elicitationResult, *question));
}

void McpServer::takeToken()
{
    if (m_peer)
        m_peer->setToken(m_authorization.token());
    // After a sign-out, the server says anew whether it needs a token.
    if (m_state == State::Ready ? m_authorization.token().isEmpty()
                                : m_state == State::NeedsSignIn && !m_authorization.token().isEmpty()) {
        start();
    } else if (m_state == State::Ready) {
        m_problem.clear();
        emit stateChanged();
    }
}

void McpServer::connectPeer(const McpEntry &entry, bool probes)
{
    const QString token = m_authorization.token();
    std::unique_ptr<McpTransport> transport;
    if (entry.usesSse)
        transport = std::make_unique<SseTransport>(
            entry,
            token.isEmpty() ? McpHeaders() : McpHeaders{{"Authorization", "Bearer " + token.toUtf8()}});
    else if (entry.command.isEmpty())
        transport = std::make_unique<HttpTransport>(entry, m_clock);
    else
        transport = std::make_unique<StdioTransport>(entry, m_clock);
    m_peer = makeChild<McpPeer>(this, std::move(transport), m_clock,
                                m_user.ask ? std::bind_front(&McpServer::elicit, this) : McpPeer::Elicit());
    m_peer->setToken(token);
    m_listingsWanted = 0;
    m_isSubscribed = false;
    m_isListingResources = false;
    connect(m_peer.get(), &McpPeer::logged, this, &McpServer::log);
    connect(m_peer.get(), &McpPeer::notified, this, &McpServer::onNotification);
    connect(m_peer.get(), &McpPeer::ended, this, [this](const QString &reason) {
        if (m_state == State::Ready)
            fail({McpError::Kind::Lost, reason});
    });
    const std::stop_token connectionToken = m_connection.get_token();
    m_clock.after(startTimeout, this, [this, connectionToken, probes] {
        if (!connectionToken.stop_requested() && m_state == State::Starting)
            failToStart(
                {McpError::Kind::TimedOut, tr("It did not start within %1 s.").arg(startTimeout.count())},
                probes);
    });
    whenFinished(initialize(*m_peer, probes), this, connectionToken,
                 [this, probes](const HandshakeResult &info) {
                     if (!info) {
                         failToStart(info.error(), probes);
                         return;
                     }
                     m_serverInfo = *info;
                     subscribe();
                     listTools();
                 });
}

/// Some older servers exit or hang on a method that they do not know, so the start is retried without
/// probing.
void McpServer::failToStart(const McpError &error, bool probed)
{
    if (!probed || m_peer->isHttp() || error.kind == McpError::Kind::Refused) {
        fail(error);
        return;
    }
    const QFuture<bool> closing = close();
    whenFinished(closing, this, m_connection.get_token(), [this](bool) { connectPeer(m_entry, false); });
}

void McpServer::onNotification(const QString &method, const QJsonObject &params)
{
    const QJsonValue data = params[u"data"];
    if (method == u"notifications/message")
        log((data.isString() ? data.toString() : QString::fromUtf8(toJson(params))) + u'\n');
    else if (method == u"notifications/tools/list_changed" || method == u"notifications/prompts/list_changed")
        listAgain();
    else if (method == u"notifications/resources/list_changed")
        listResourceUris();
}

void McpServer::listAgain()
{
    if (m_state == State::Ready || m_listingsWanted > 0)
        listTools();
}

/// Only one listing runs at a time. Requests that arrive in the meantime are merged into one more listing.
void McpServer::listTools()
{
    if (m_listingsWanted++ > 0)
        return;
    m_listed = {};
    const auto listing = m_serverInfo.hasTools ? listAll(*m_peer, u"tools"_s) : readyFuture(McpListing());
    whenFinished(listing, this, m_connection.get_token(), [this](const McpListing &items) {
        m_listsAreStale = !items;
        m_listed.resolve(true);
        if (items) {
            takeTools(*items);
            listPrompts();
        } else if (m_state == State::Ready) { // The server may just be busy with a call.
            m_listingsWanted = 0;
            log(tr("Its tools cannot be listed again. %1").arg(items.error().message) + u'\n');
        } else {
            fail(items.error());
        }
    });
}

void McpServer::takeTools(const QByteArrayList &items)
{
    QList<McpToolInfo> tools;
    for (const QByteArray &item : items) {
        const auto tool = McpToolInfo::from(item, m_peer->isHttp());
        if (!tool)
            log(tool.error().message + u'\n');
        else if (!m_entry.withheldTools.contains(tool->name)
                 && (!m_entry.onlyTools || m_entry.onlyTools->contains(tool->name)))
            tools.append(*tool);
    }
    if (std::exchange(m_tools, tools) != tools || hasResources())
        emit toolsChanged();
}

void McpServer::listPrompts()
{
    const auto listing = m_serverInfo.hasPrompts ? listAll(*m_peer, u"prompts"_s) : readyFuture(McpListing());
    whenFinished(listing, this, m_connection.get_token(), [this](const McpListing &items) {
        m_prompts.clear();
        for (const QByteArray &item : items.value_or(QByteArrayList()))
            m_prompts.append(McpPromptInfo::from(item));
        if (!items)
            log(tr("Its prompts cannot be listed. %1").arg(items.error().message) + u'\n');
        setState(State::Ready);
        listResourceUris();
        if (std::exchange(m_listingsWanted, 0) > 1)
            m_clock.after(std::chrono::seconds(1), m_peer.get(), [this] { listAgain(); });
    });
}

/// Lists the resources for the composer to offer. Nothing waits for this.
void McpServer::listResourceUris()
{
    if (!hasResources() || !m_user.ask || m_state != State::Ready
        || std::exchange(m_isListingResources, true))
        return;
    whenFinished(listAll(*m_peer, u"resources"_s), this, m_connection.get_token(),
                 [this](const McpListing &items) {
                     m_isListingResources = false;
                     m_resourceUris.clear();
                     for (const QByteArray &item : items.value_or(QByteArrayList()))
                         m_resourceUris.append(McpResourceInfo::from(item).uri);
                     emit stateChanged();
                 });
}

/// A stateless server reports changes only within a request that stays open.
void McpServer::subscribe()
{
    if (!m_peer->isStateless() || !m_serverInfo.announcesChanges || std::exchange(m_isSubscribed, true))
        return;
    const QJsonObject wanted{{u"toolsListChanged"_s, true}, {u"promptsListChanged"_s, true}};
    whenFinished(m_peer->request(u"subscriptions/listen"_s, {{u"notifications"_s, wanted}}), this,
                 m_connection.get_token(), [this](const McpAnswer &) { m_isSubscribed = false; });
}

/// Like giveUp(), but a start that was refused for its token goes on with another, if there is one.
void McpServer::fail(const McpError &error)
{
    if (error.kind != McpError::Kind::NeedsSignIn || m_state != State::Starting
        || !m_authorization.isAvailable()) {
        giveUp(error);
        return;
    }
    close();
    whenFinished(m_authorization.renew(error), this, m_connection.get_token(),
                 [this, error](const Result<void> &renewed) {
                     if (renewed && ++m_renewals <= maxRenewals)
                         open();
                     else
                         giveUp({error.kind, renewed ? error.message : renewed.error().message});
                 });
}

void McpServer::giveUp(const McpError &error)
{
    close();
    m_problem = error.message;
    setState(error.kind == McpError::Kind::NeedsSignIn ? State::NeedsSignIn : State::Failed);
}

void McpServer::setState(McpStatus::State state)
{
    m_state = state;
    if (state != State::Starting)
        m_started.resolve(true);
    else if (whenStarted().isFinished())
        m_started = {};
    emit stateChanged();
}

void McpServer::log(const QString &text)
{
    m_log = QString(m_log + text.right(maxLogLength)).right(maxLogLength);
    emit logGrew();
}

} // namespace systole
