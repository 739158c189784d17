#include "core/mcp/Handshake.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

using enum McpError::Kind;

constexpr int unsupportedVersion = -32022;
/// Older servers may silently ignore a method that they do not know.
constexpr Milliseconds discoverTimeout = 2s;

ServerInfo serverInfoIn(const QJsonObject &result)
{
    const QJsonValue tools = result[u"capabilities"][u"tools"];
    const QJsonValue prompts = result[u"capabilities"][u"prompts"];
    return {tools.isObject(), prompts.isObject(), result[u"capabilities"][u"resources"].isObject(),
            tools[u"listChanged"] == true || prompts[u"listChanged"] == true,
            result[u"instructions"].toString()};
}

void discover(McpPeer &peer, const Promise<HandshakeResult> &promise, bool isFirstTry);

/// A server that was only slow to start may use the stateless protocol after all, and then refuses
/// "initialize".
void initialize(McpPeer &peer, const Promise<HandshakeResult> &promise, bool mayBeStateless)
{
    peer.setVersion({});
    const QJsonObject params{{u"protocolVersion"_s, u"2025-11-25"_s},
                             {u"capabilities"_s, peer.capabilities()},
                             {u"clientInfo"_s, McpPeer::clientInfo()}};
    whenFinished(peer.request(u"initialize"_s, params), &peer,
                 [&peer, promise, mayBeStateless](const McpAnswer &answer) {
                     if (answer) {
                         peer.setVersion(answer->value[u"protocolVersion"].toString());
                         whenFinished(peer.notify(u"notifications/initialized"_s), &peer,
                                      [&peer, promise, info = serverInfoIn(answer->value)](bool) {
                                          peer.listen();
                                          promise.resolve(info);
                                      });
                     } else if (mayBeStateless && answer.error().kind == Refused) {
                         discover(peer, promise, false);
                     } else {
                         promise.resolve(std::unexpected(answer.error()));
                     }
                 });
}

void discover(McpPeer &peer, const Promise<HandshakeResult> &promise, bool isFirstTry)
{
    peer.setVersion(McpPeer::statelessVersion);
    const auto timeout = isFirstTry && !peer.isHttp() ? std::optional(discoverTimeout) : std::nullopt;
    whenFinished(peer.request(u"server/discover"_s, {}, {timeout}), &peer,
                 [&peer, promise, isFirstTry](const McpAnswer &answer) {
                     const McpError error = answer ? McpError{Refused} : answer.error();
                     const QJsonValue versions =
                         answer ? answer->value[u"supportedVersions"] : error.data[u"supported"];
                     const bool isStateless = versions.toArray().contains(McpPeer::statelessVersion);
                     if (isStateless && answer)
                         promise.resolve(serverInfoIn(answer->value));
                     else if (isStateless && isFirstTry && error.code == unsupportedVersion)
                         discover(peer, promise, false);
                     else if (error.kind == Refused || error.kind == TimedOut)
                         initialize(peer, promise, error.kind == TimedOut);
                     else
                         promise.resolve(std::unexpected(error));
                 });
}

} // namespace

QFuture<HandshakeResult> initialize(McpPeer &peer, bool probes)
{
    const Promise<HandshakeResult> promise;
    if (probes)
        discover(peer, promise, true);
    else
        initialize(peer, promise, false);
    return promise.future();
}

} // namespace systole
