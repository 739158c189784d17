#pragma once

#include "core/base/Async.h"
#include "core/base/Result.h"
#include "core/protocol/Event.h"
#include "core/protocol/Request.h"

namespace systole {

/// A front end's only interface to an open session: requests go in, and events come out. No call blocks.
class SessionConnection : public QObject
{
    Q_OBJECT

public:
    /// Receives the reply to a request. The handler is called exactly once, on any thread.
    using ReplyHandler = std::function<void(const Result<ReplyValue> &)>;

    virtual QString sessionId() const = 0;

    /// Works like sendRequest(), but returns a future of the request's own `Reply` type.
    template <typename Data>
    QFuture<Result<typename Data::Reply>> send(const Data &data)
    {
        using Wanted = Data::Reply;
        const Promise<Result<Wanted>> promise;
        sendRequest(data, [promise](const Result<ReplyValue> &reply) {
            if (const auto *value = reply ? std::get_if<Wanted>(&*reply) : nullptr)
                promise.resolve(*value);
            else
                promise.resolve(reply
                                    ? fail(ErrorKind::InvalidInput, tr("The reply does not fit the request."))
                                    : fail(reply));
        });
        return promise.future();
    }

    /// Sends a request. The session handles requests in the order in which they are sent.
    virtual void sendRequest(const Request &data, const ReplyHandler &onReply) = 0;

signals:
    void eventEmitted(const systole::Event &event);
    /// Emitted once the session has ended after a Close request. The session may then be opened again.
    void closed();
};

} // namespace systole
