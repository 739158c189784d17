#pragma once

#include "core/protocol/SessionConnection.h"

namespace systole::testing {

// These functions return a value as it arrives at the other end of a link.

Request throughJson(const Request &data);

Result<ReplyValue> throughJson(const Result<ReplyValue> &reply);

Event throughJson(const Event &event);

/// Wraps another connection, and converts every request, reply and event to JSON text and back.
class JsonConnection final : public SessionConnection
{
public:
    explicit JsonConnection(std::unique_ptr<SessionConnection> inner);

    QString sessionId() const override { return m_inner->sessionId(); }
    void sendRequest(const Request &data, const ReplyHandler &onReply) override;

private:
    std::unique_ptr<SessionConnection> m_inner;
};

} // namespace systole::testing
