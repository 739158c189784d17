#pragma once

#include "core/model/ModelClient.h"

#include <QPointer>

namespace systole::testing {

/// A model that the test plays by hand.
class FakeModel final : public ModelClient
{
public:
    LaterPtr<ModelStream> stream(const ModelRequest &request) override;

    const QList<ModelRequest> &requests() const { return m_requests; }
    bool isStreaming() const { return !m_stream.isNull(); }

    // Each waits for a request that is still open.

    /// Streams the blocks, and leaves the response open.
    void send(const QList<Block> &blocks);
    void reply(const QList<Block> &blocks, std::optional<StopReason> stop = std::nullopt,
               const Usage &usage = {.uncachedInput = 100, .output = 10});
    void reply(const QString &text) { reply({{Text{text}}}); }
    void fail(const ModelError &error);

private:
    class Stream;

    QList<ModelRequest> m_requests;
    QPointer<ModelStream> m_stream;
    QList<Block> m_blocks;
};

} // namespace systole::testing
