#pragma once

#include "core/context/ContextLimits.h"
#include "core/model/ModelCall.h"
#include "core/transcript/Transcript.h"

#include <stop_token>

namespace systole {

/// Asks the model a question about the conversation, reusing the cached prefix. The usage is recorded in the
/// transcript, but the question and answer are not. If the request is too long, it is retried without
/// thinking blocks and the oldest rounds, for three tries in all.
class SideRequest : public QObject
{
    Q_OBJECT

public:
    using Answer = std::expected<QString, ModelError>;

    struct Parts {
        ModelClient &model;
        Clock &clock;
        Transcript &transcript;
    };

    /// `request` is the conversation as the main loop would send it, with `source` set for the side job.
    SideRequest(const Parts &parts, const ModelRequest &request, const QString &question,
                const ModelCall::Options &options);

    void start();
    /// Skips the delay that retryScheduled() has announced.
    void retryNow();
    /// Aborts the request without emitting further signals.
    void abort();

signals:
    void retryScheduled(const systole::RetryWait &wait);
    void finished(const systole::SideRequest::Answer &answer);

private:
    void send();
    void handleReply(const Reply &reply);
    void shrinkTo(qint64 tokens);
    void handleFailure(const ModelError &error);

    Parts m_parts;
    ModelRequest m_request;
    MessagePtr m_question;
    ModelCall::Options m_options;
    int m_tries = 0;
    LaterPtr<ModelCall> m_call;
};

/// Returns the text between the <summary> tags of `answer`, or the whole answer if there is no such text.
QString summaryIn(const QString &answer);

} // namespace systole
