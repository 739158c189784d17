#include "core/loop/Inbox.h"

#include "core/conversation/TokenEstimate.h"

namespace systole {
std::optional<Ending> Inbox::refusalBy(const HookOutcome &hooks)
{
    if (!hooks.stop && hooks.objections.isEmpty())
        return std::nullopt;
    return Ending{End::HookStopped,
                  tr("Your message was not sent: %1").arg(hooks.stop.value_or(hooks.objections.join(u'\n')))};
}

Inbox::Inbox(Transcript &transcript, HookRunner &hooks)
    : m_transcript(transcript)
    , m_hooks(hooks)
{
}

void Inbox::reportQueue()
{
    emit reported(QueueChanged{m_prompts});
}

void Inbox::returnAll()
{
    if (isEmpty())
        return;
    emit reported(PromptsReturned{std::exchange(m_prompts, {})});
    reportQueue();
}

QFuture<Inbox::Admission> Inbox::admit(qint64 maxTokens, const std::stop_token &stop)
{
    const Promise<Admission> promise;
    admitNext({}, maxTokens, stop, promise);
    return promise.future();
}

void Inbox::admitNext(Admission admission, qint64 maxTokens, const std::stop_token &stop,
                      const Promise<Admission> &promise)
{
    while (!isEmpty()) {
        if (const qint64 tokens = estimateTokens(m_prompts.first()); tokens > maxTokens) {
            const QString detail = tr("Your message was not sent: it is about %1 tokens long, and there is "
                                      "room for %2. Save the text to a "
                                      "file, and name that.")
                                       .arg(tokens)
                                       .arg(maxTokens);
            settleFirst(admission, Ending{End::BlockingLimit, detail}, {});
        } else if (!m_hooks.has(HookEvent::UserPromptSubmit)) {
            settleFirst(admission, std::nullopt, {});
        } else {
            whenFinished(m_hooks.run(HookCall::promptSubmit(m_prompts.first()), stop), this,
                         [=, this](const HookOutcome &hooks) {
                             if (stop.stop_requested())
                                 return;
                             Admission further = admission;
                             settleFirst(further, refusalBy(hooks), hooks.context);
                             admitNext(further, maxTokens, stop, promise);
                         });
            return;
        }
    }
    promise.fulfil(admission);
}

void Inbox::settleFirst(Admission &admission, const std::optional<Ending> &refusal,
                        const QStringList &context)
{
    const QString prompt = m_prompts.takeFirst();
    reportQueue();
    if (refusal) {
        admission.refusal = refusal;
        emit reported(PromptsReturned{{prompt}});
        return;
    }
    admission.recorded.append(prompt);
    m_transcript.add({.author = Author::User, .blocks = {{Text{prompt}}}});
    for (const QString &text : context)
        m_transcript.add(hookNote(text));
}

} // namespace systole
