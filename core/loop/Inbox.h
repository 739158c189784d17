#pragma once

#include "core/loop/Event.h"
#include "core/loop/QueryDeps.h"
#include "core/transcript/Transcript.h"

namespace systole {

/// The prompts that the user has sent and the model has not been given.
class Inbox : public QObject
{
    Q_OBJECT

public:
    struct Admission {
        QStringList recorded;
        std::optional<Ending> refusal; ///< Of the last prompt that was handed back.
    };

    Inbox(Transcript &transcript, const QueryDeps &deps);

    /// Nothing if the UserPromptSubmit hooks let the prompt through.
    static std::optional<Ending> refusalBy(const HookOutcome &hooks);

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
    QFuture<Admission> admit(qint64 maxTokens, const std::stop_token &stop);

signals:
    void reported(const systole::EventData &event);

private:
    /// One call of admit(), on its way through the prompts.
    struct Pass {
        qint64 maxTokens = 0;
        std::stop_token stop;
        Promise<Admission> promise;
        Admission admission;
    };

    void admitNext(const Pass &pass);
    void expandFirst(const Pass &pass, const QStringList &context);
    Prompt takeFirst();
    void refuseFirst(Pass pass, const Ending &refusal);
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
