#pragma once

#include "core/calls/StreamingToolExecutor.h"
#include "core/loop/QueryDeps.h"
#include "core/model/ModelCall.h"
#include "core/protocol/Event.h"
#include "core/transcript/Transcript.h"

#include <QMap>

namespace systole {

/// Manages one model response, from the request to the last tool result. Each attempt has its own
/// StreamingToolExecutor, which is discarded if the attempt fails.
class Response : public QObject
{
    Q_OBJECT

public:
    Response(const ModelRequest &request, const ModelCall::Options &options, const QueryDeps &deps);

    const ModelRequest &request() const { return m_call.request(); }
    bool isWaitingToRetry() const { return m_call.isWaiting(); }

    void start() { m_call.start(); }
    /// Does without a request, and gives the executor the calls of a response that an earlier run received.
    void adopt(const LastResponse &earlier);
    void retryNow() { m_call.retryNow(); }

    /// Aborts the request, and returns the text that has arrived so far.
    Message abort();

    /// Cancels the tool calls that started during the stream. None of them has had a side effect.
    void dropCalls();

    /// Returns the executor. Call this only after completed() and before dropCalls().
    StreamingToolExecutor &executor() { return *m_executor; }

signals:
    void eventEmitted(const systole::EventData &event);
    void usageReported(const systole::UsageRecord &usageRecord);
    void completed(const systole::Reply &reply);
    void failed(const systole::ModelError &error);

private:
    void beginAttempt();
    void receive(const StreamEvent &event);
    void discardAttempt();

    const QueryDeps &m_deps;
    ModelCall m_call;
    LaterPtr<StreamingToolExecutor> m_executor;
    QString m_attemptId;
    QMap<int, QString> m_texts;
};

} // namespace systole
