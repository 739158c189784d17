#pragma once

#include "core/loop/QueryDeps.h"
#include "core/protocol/Event.h"
#include "core/transcript/Transcript.h"

namespace systole {

/// The prompts that the user has sent and the model has not been given.
class PromptQueue : public QObject
{
    Q_OBJECT

public:
    struct Admission {
        QStringList recorded;
        std::optional<TurnResult> refusal; ///< Of the last prompt that was handed back.
    };

    PromptQueue(Transcript &transcript, const QueryDeps &deps);

    /// Nothing if the UserPromptSubmit hooks let the prompt through.
    static std::optional<TurnResult> refusalBy(const HookOutcome &hooks);

    bool isEmpty() const { return m_prompts.isEmpty(); }
    void add(const Prompt &prompt) { m_prompts.append(prompt); }
    void reportQueue();

    /// False if it is too late for that.
    bool remove(const Prompt &prompt);

    /// Hands every prompt back to the user.
    void returnAll();

    /// Records each prompt that is within `maxTokens` and that no hook objects to, and hands back the others.
    /// Without hooks and custom commands it has done so when it returns. Once `stop` is requested it does
    /// nothing more.
    QFuture<Admission> recordPrompts(qint64 maxTokens, const std::stop_token &stop);

signals:
    void eventEmitted(const systole::EventData &event);

private:
    /// One call of recordPrompts(), on its way through the prompts.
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
    void attachMentions(const QString &prompt, qint64 tokens, bool isProjects);

    Transcript &m_transcript;
    ToolEnvironment m_tools;
    QueryDeps::Expand m_expand;
    QList<Prompt> m_prompts;
    bool m_firstIsUnderWay = false;
};

} // namespace systole
