#pragma once

#include "core/protocol/Event.h"
#include "core/rpc/HostRequest.h"

namespace systole {

// These are the messages between an engine and its clients, as docs/protocol.md describes them.

/// Increase this number with any change to the JSON form of a message. Both ends must have the same.
inline constexpr int protocolVersion = 1;

inline constexpr qsizetype maxMessageBytes = 512 << 20;
inline constexpr Milliseconds heartbeatInterval = std::chrono::seconds(5);

/// The first request on a connection. Its form and that of its reply never change.
struct Initialize {
    int protocol = protocolVersion;
    /// A random name, under which the engine knows the client again on a later connection. If it is empty,
    /// the engine keeps no message for the client.
    QString client;
    qint64 received = 0; ///< The sequence number of the last message that the client has received.
};

struct EngineInfo {
    int protocol = protocolVersion;
    QString version;
    bool isResumed =
        false; ///< True if the engine knows the client, and sends the messages that it has missed.
    qint64 lastRequest = 0; ///< The id of the last request that the engine has received from the client.
};

/// Lets the engine forget its messages up to this one.
struct Acknowledge {
    qint64 received = 0;
};

struct SessionRequest {
    QString session;
    Request request;
};

struct ClientMessage {
    using Content = std::variant<Initialize, Acknowledge, HostRequest, SessionRequest>;

    std::optional<qint64> id; ///< Set for a request. Each must be greater than the one before.
    Result<Content> content; ///< A message that cannot be read has an error here.
};

using RpcValue = ExtendedVariant<ReplyValue, EngineInfo, SessionInfo, QList<StoredSession>,
                                 QList<SessionMatch>, Settings, SetUpItems, Backend::Memory, QList<JobStatus>,
                                 JobState, KeySource, ServedModels, Diagnoses>::Type;

struct RpcReply {
    std::optional<qint64> id; ///< Empty if the request had no id that could be read.
    Result<RpcValue> value;
};

struct SessionEvent {
    QString session;
    Event event;
};

/// No further event of the session follows.
struct SessionEnded {
    enum class Reason {
        Closed, ///< The client has closed the session.
        TakenOver, ///< Another client has opened the session.
        Detached ///< The client was away for too long, and has to open the session again.
    };

    QString session;
    Reason reason = Reason::Closed;
};

/// Shows that the link is alive.
struct Heartbeat {
};

struct EngineMessage {
    using Content = std::variant<Heartbeat, RpcReply, SessionEvent, SessionEnded>;

    qint64 sequence =
        0; ///< Increases with each message. It is 0 for a heartbeat and for the reply to Initialize.
    Content content;
};

/// Converts a reply to the type that its request promises.
template <typename Wanted>
Result<Wanted> replyAs(const Result<RpcValue> &reply)
{
    if (!reply)
        return fail(reply);
    return std::visit(
        []<typename Held>(const Held &held) -> Result<Wanted> {
            if constexpr (std::is_same_v<Held, Wanted>
                          || requires { Wanted(std::in_place_type<Held>, held); })
                return Wanted(held);
            else
                return fail(ErrorKind::InvalidInput,
                            SessionConnection::tr("The reply does not fit the request."));
        },
        *reply);
}

inline Result<RpcValue> toRpcValue(const Result<ReplyValue> &reply)
{
    return reply ? std::visit([](const auto &held) { return Result<RpcValue>(held); }, *reply) : fail(reply);
}

} // namespace systole
