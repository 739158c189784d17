#pragma once

#include "core/model/HttpModelClient.h"
#include "core/model/ModelCall.h"
#include "core/protocol/Diagnosis.h"

namespace systole {

/// Plays two turns with a real model, to find out whether streaming, tool calls, thinking and the prompt
/// cache work. It sends nothing of the user's.
class TestConversation : public QObject
{
    Q_OBJECT

public:
    TestConversation(KeyStore &keys, const ModelInfo &model, QObject *parent);

    /// Returns a sentence that says what the conversation sends and costs, to ask for the user's consent.
    static QString offerFor(const ModelInfo &model);

    QFuture<Diagnoses> play();

private:
    using Step = void (TestConversation::*)(const Reply &);

    void askForCall(const ModelInfo &model);
    void answerCall(const Reply &reply);
    void judgeAnswer(const Reply &reply);
    void send(const QString &subject, Step next);
    void add(Message message);
    Diagnosis streaming() const;
    Diagnosis caching(const Usage &usage) const;
    void finish(const Diagnoses &last);

    SystemClock m_clock;
    HttpModelClient m_client;
    ModelRequest m_request;
    LaterPtr<ModelCall> m_call;
    Promise<Diagnoses> m_promise;
    Diagnoses m_diagnoses;
    UsageRecord m_spent;
    bool m_sendsThinking = false;
    int m_textDeltas = 0;
};

} // namespace systole
