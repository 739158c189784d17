#pragma once

#include "core/model/ModelClient.h"

#include <QPointer>

namespace systole::testing {

/// One request to a FakeModel, for the test to answer.
class Exchange final : public ModelStream
{
public:
    static constexpr Usage usualUsage{.output = 10};

    explicit Exchange(const ModelRequest &request);

    const ModelRequest &request() const { return m_request; }
    bool isOpen() const { return m_open; }
    void abort() override { m_open = false; }

    /// Streams the blocks and leaves the response open. A thinking block without a signature is given one.
    void send(const QList<Block> &blocks);
    void reply(const QList<Block> &blocks, std::optional<StopReason> stop = std::nullopt,
               const Usage &usage = usualUsage);
    void reply(const QString &text) { reply({{Text{text}}}); }
    void fail(const ModelError &error);

private:
    ModelRequest m_request;
    QList<Block> m_blocks;
    bool m_open = true;
};

/// A model client whose responses the test supplies, one request at a time.
class FakeModel final : public ModelClient
{
public:
    LaterPtr<ModelStream> stream(const ModelRequest &request) override;
    QFuture<Description> describe(const ModelInfo &model, CachePolicy) override
    {
        return readyFuture<Description>(model);
    }
    QFuture<bool> rereadKey(const Provider &) override { return readyFuture(keyHasChanged); }

    QList<ModelRequest> requests(QuerySource source = QuerySource::Main) const;
    QList<Exchange *> open();
    Exchange *find(QuerySource source = QuerySource::Main);

    /// Waits for an open request from `source`, and returns it.
    Exchange &next(QuerySource source = QuerySource::Main);

    bool keyHasChanged = false;
    std::function<void(const ModelRequest &)> onRequest;

private:
    QList<ModelRequest> m_requests;
    QList<QPointer<Exchange>> m_exchanges;
};

} // namespace systole::testing
