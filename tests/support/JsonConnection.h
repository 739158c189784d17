#pragma once

#include "core/protocol/SessionConnection.h"

namespace systole::testing {

/// Passes every request, reply and event of another connection through the text of its JSON form.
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
