#pragma once

#include "core/base/Async.h"
#include "core/base/Result.h"
#include "core/protocol/Event.h"
#include "core/protocol/Request.h"

namespace systole {

/// All that a front end knows of an open session: requests go in, and events come out. Nothing blocks.
class SessionConnection : public QObject
{
    Q_OBJECT

public:
    /// It is called exactly once, on any thread.
    using ReplyHandler = std::function<void(const Result<ReplyValue> &)>;

    virtual QString sessionId() const = 0;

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

    /// Requests are handled in the order in which they are sent.
    virtual void sendRequest(const Request &data, const ReplyHandler &onReply) = 0;

signals:
    void eventEmitted(const systole::Event &event);
    /// The session has ended after a Close request, and may be opened again.
    void closed();
};

} // namespace systole
