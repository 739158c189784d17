#pragma once

#include "core/context/ContextLimits.h"
#include "core/model/ModelCall.h"
#include "core/transcript/Transcript.h"

#include <stop_token>

namespace systole {

/// Asks the model something about the conversation, on the cached prefix, and records only the bill. If that
/// is too long, it drops all thinking and the oldest rounds, for three tries in all.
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

    /// `request` is the conversation as the main loop would send it, with the side job's source.
    SideRequest(const Parts &parts, const ModelRequest &request, const QString &question,
                const ModelCall::Options &options);

    void start();
    void retryNow();
    /// Hangs up without a further signal.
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

/// What stands between the <summary> tags of an answer, or all of it.
QString summaryIn(const QString &answer);

} // namespace systole
