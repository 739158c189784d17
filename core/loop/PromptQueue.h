#pragma once

#include "core/loop/QueryDeps.h"
#include "core/protocol/Event.h"
#include "core/transcript/Transcript.h"

namespace systole {

/// Holds the prompts that the user has sent and the model has not yet received.
class PromptQueue : public QObject
{
    Q_OBJECT

public:
    /// The result of recordPrompts().
    struct Admission {
        QStringList recorded; ///< The text of each prompt that was added to the transcript.
        std::optional<TurnResult> refusal; ///< The reason why the last refused prompt was refused.
    };

    PromptQueue(Transcript &transcript, const QueryDeps &deps);

    /// Returns why the UserPromptSubmit hooks refused a prompt, or std::nullopt if they accepted it.
    static std::optional<TurnResult> refusalBy(const HookOutcome &hooks);

    bool isEmpty() const { return m_prompts.isEmpty(); }
    /// Queues `prompt` without an event. Call reportQueue() to emit QueueChanged.
    void add(const Prompt &prompt) { m_prompts.append(prompt); }
    void reportQueue();

    /// Removes `prompt` from the queue. Returns false if the prompt is already being processed or was sent.
    bool remove(const Prompt &prompt);

    /// Hands every prompt back to the user.
    void returnAll();

    /// Records each prompt that fits in `maxTokens` and that no hook objects to, and hands the others back to
    /// the user. Finishes synchronously unless hooks or custom commands are involved. Does no further work
    /// once `stop` is requested.
    QFuture<Admission> recordPrompts(qint64 maxTokens, const std::stop_token &stop);

signals:
    void eventEmitted(const systole::EventData &event);

private:
    /// The state of one recordPrompts() call as it works through the queue.
    struct Pass {
        qint64 maxTokens = 0;
        std::stop_token stop;
        Promise<Admission> promise;
        Admission admission;
    };

    void recordNext(const Pass &pass);
    void expandFirst(const Pass &pass, const QStringList &context);
    Prompt takeFirst();
    void refuseFirst(Pass pass, const TurnResult &refusal);
    void recordFirst(Pass pass, const QStringList &context, const std::optional<Expansion> &expansion);
    void addExpansion(const Expansion &expansion, qint64 tokens);
    void attachMentions(const QString &prompt, qint64 tokens, bool isFromProject);

    Transcript &m_transcript;
    ToolEnvironment m_tools;
    QueryDeps::Expand m_expand;
    std::function<QList<Message>()> m_takeStartNotes;
    QList<Prompt> m_prompts;
    bool m_firstIsUnderWay = false;
};

} // namespace systole
