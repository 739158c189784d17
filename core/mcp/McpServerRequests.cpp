// How an McpServer sends a request, and sends it again after a restart or a sign-in.

#include "core/mcp/McpServer.h"

#include "core/base/Json.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// A server of 2025-11-25 refuses a call with this code until the user has visited some addresses.
constexpr int urlElicitationRequired = -32042;

} // namespace

QFuture<McpAnswer> McpServer::request(const QString &method, const QJsonObject &params,
                                      const std::stop_token &stop)
{
    const Request made{method, params, {m_entry.callTimeout, stop}};
    run(made);
    return made.promise.future();
}

std::shared_ptr<void> McpServer::Request::resolveOnStop() const
{
    return std::make_shared<std::stop_callback<std::function<void()>>>(options.stop, [answer = promise] {
        answer.resolve(std::unexpected(McpError{McpError::Kind::Cancelled}));
    });
}

void McpServer::run(const Request &request)
{
    if (m_state == McpStatus::State::Failed || m_state == McpStatus::State::NeedsSignIn)
        start();
    const auto stopped = request.resolveOnStop();
    whenFinishedOrNow(whenStarted(), this, [this, request, stopped](bool) {
        if (m_state == McpStatus::State::NeedsSignIn && m_authorization.isAvailable()) {
            askToSignIn(request, {McpError::Kind::NeedsSignIn, m_problem});
            return;
        }
        if (m_state != McpStatus::State::Ready) {
            request.promise.resolve(std::unexpected(McpError{McpError::Kind::Lost, m_problem}));
            return;
        }
        subscribe();
        whenFinished(m_peer->request(request.method, request.params, request.options), this,
                     [this, request, connectionToken = m_connection.get_token()](const McpAnswer &answer) {
                         if (connectionToken.stop_requested())
                             request.promise.resolve(answer);
                         else
                             conclude(request, answer);
                     });
    });
}

void McpServer::conclude(const Request &request, const McpAnswer &answer)
{
    using enum McpError::Kind;
    const McpError::Kind kind = answer ? Refused : answer.error().kind;
    if (kind == NeedsSignIn && m_authorization.isAvailable()) {
        authorize(request, answer.error());
        return;
    }
    if (!answer && answer.error().code == urlElicitationRequired && m_user.ask) {
        askToVisit(request, answer.error());
        return;
    }
    const bool mayRenewToken = kind == NeedsSignIn && !m_entry.headersHelper.isEmpty();
    if ((kind == Expired || mayRenewToken) && !request.isRepeat) {
        Request again = request;
        again.isRepeat = true;
        start();
        run(again);
        return;
    }
    if (kind == Lost || kind == Expired || kind == NeedsSignIn)
        fail(answer.error());
    else if (m_listsAreStale)
        listTools();
    if (!answer || m_listingsWanted == 0) {
        request.promise.resolve(answer);
        return;
    }
    // The call has changed the tool list. Wait for the new list, which the model's next step may need.
    const auto deliver = [promise = request.promise, answer] { promise.resolve(answer); };
    whenFinished(m_listed.future(), this, [deliver](bool) { deliver(); });
    m_clock.after(std::chrono::seconds(2), this, deliver);
}

/// Nothing says when the user has finished on the page, so the model has to ask.
void McpServer::askToVisit(const Request &request, const McpError &refusal)
{
    QFuture<bool> agreed = readyFuture(true);
    for (const QJsonValue params : refusal.data[u"elicitations"].toArray())
        agreed = chainFuture(agreed, this, [this, request, question = toJson(params.toObject())](bool soFar) {
            return !soFar
                ? readyFuture(false)
                : mapFuture(elicit(question, request.options.stop), this,
                            [](const QJsonObject &result) { return result[u"action"] == u"accept"_s; });
        });
    whenFinished(agreed, this, [request, refusal](bool hasAgreed) {
        McpError error = refusal;
        error.message += hasAgreed
            ? u" The user has opened the server's page. Call again once they say that they have finished there."_s
            : u" The user has declined to open the server's page."_s;
        request.promise.resolve(std::unexpected(error));
    });
}

/// Sends a refused request again with a renewed token or, failing that, after a sign-in.
void McpServer::authorize(const Request &request, const McpError &refusal)
{
    whenFinished(m_authorization.renew(refusal), this, [=, this](const Result<void> &renewed) {
        Request again = request;
        if (renewed && ++again.renewals <= maxRenewals) {
            run(again);
            return;
        }
        const McpError error{refusal.kind, renewed ? refusal.message : renewed.error().message};
        if (!m_authorization.wantsMoreScope())
            giveUp(error);
        askToSignIn(again, error);
    });
}

void McpServer::askToSignIn(Request request, const McpError &refusal)
{
    if (!m_user.ask || std::exchange(request.hasAskedToSignIn, true)
        || request.options.stop.stop_requested()) {
        request.promise.resolve(std::unexpected(refusal));
        return;
    }
    const auto stopped = request.resolveOnStop();
    const QString message = m_authorization.wantsMoreScope()
        ? tr("Sign in again, to allow what this call needs.")
        : tr("Sign in, so that this call can go on.");
    const auto finished = chainFuture(signIn(), this, [=, this](const Result<PendingSignIn> &pending) {
        if (!pending)
            return readyFuture<Result<void>>(systole::fail(pending));
        return chainFuture(m_user.ask({m_entry.name, message, {}, pending->url}, request.options.stop), this,
                           [=](const ElicitationAnswer &answer) {
                               return answer.action == ElicitationAnswer::Action::Accept
                                   ? pending->finished
                                   : readyFuture<Result<void>>(systole::fail(
                                         ErrorKind::Cancelled, tr("The user has not signed in.")));
                           });
    });
    whenFinished(finished, this, [this, request, stopped](const Result<void> &signedIn) {
        if (signedIn)
            run(request);
        else
            request.promise.resolve(
                std::unexpected(McpError{McpError::Kind::NeedsSignIn, signedIn.error().message}));
    });
}

} // namespace systole
