#include "core/loop/Inbox.h"

#include "core/context/Mentions.h"
#include "core/conversation/TokenEstimate.h"

namespace systole {
namespace {

qint64 tokensOf(const Prompt &prompt)
{
    qint64 tokens = estimateTokens(prompt.text);
    for (const Attachment &attachment : prompt.attachments)
        tokens += estimateTokens(attachment.toMessage());
    return tokens;
}

} // namespace

std::optional<Ending> Inbox::refusalBy(const HookOutcome &hooks)
{
    if (!hooks.stop && hooks.objections.isEmpty())
        return std::nullopt;
    return Ending{End::HookStopped, tr("Your message was not sent: %1").arg(hooks.refusal())};
}

Inbox::Inbox(Transcript &transcript, const ToolEnvironment &tools)
    : m_transcript(transcript)
    , m_tools(tools)
{
}

void Inbox::reportQueue()
{
    emit reported(QueueChanged{m_prompts});
}

bool Inbox::remove(const Prompt &prompt)
{
    const qsizetype position = m_prompts.lastIndexOf(prompt);
    if (position < (m_hooksHaveFirst ? 1 : 0))
        return false;
    m_prompts.removeAt(position);
    reportQueue();
    return true;
}

void Inbox::returnAll()
{
    m_hooksHaveFirst = false;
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
        if (const qint64 tokens = tokensOf(m_prompts.first()); tokens > maxTokens) {
            const QString detail = tr("Your message was not sent: it is about %1 tokens long, and there is "
                                      "room for %2. Save the text to a "
                                      "file, and name that.")
                                       .arg(tokens)
                                       .arg(maxTokens);
            settleFirst(admission, Ending{End::BlockingLimit, detail}, {}, maxTokens);
        } else if (!m_tools.hooks.has(HookEvent::UserPromptSubmit)) {
            settleFirst(admission, std::nullopt, {}, maxTokens);
        } else {
            m_hooksHaveFirst = true;
            whenFinished(m_tools.hooks.run(HookCall::promptSubmit(m_prompts.first().allText()), stop), this,
                         [=, this](const HookOutcome &hooks) {
                             if (stop.stop_requested())
                                 return;
                             Admission further = admission;
                             settleFirst(further, refusalBy(hooks), hooks.context, maxTokens);
                             admitNext(further, maxTokens, stop, promise);
                         });
            return;
        }
    }
    promise.fulfil(admission);
}

void Inbox::settleFirst(Admission &admission, const std::optional<Ending> &refusal,
                        const QStringList &context, qint64 maxTokens)
{
    const Prompt prompt = m_prompts.takeFirst();
    m_hooksHaveFirst = false;
    reportQueue();
    if (refusal) {
        admission.refusal = refusal;
        emit reported(PromptsReturned{{prompt}});
        return;
    }
    admission.recorded.append(prompt.text);
    m_transcript.add({.author = Author::User, .blocks = {{Text{prompt.text}}}});
    for (const Attachment &attachment : prompt.attachments)
        m_transcript.add(attachment.toMessage());
    for (const QString &text : context)
        m_transcript.add(hookNote(text));
    attachMentions(prompt.text, (maxTokens - tokensOf(prompt)) / 4);
}

void Inbox::attachMentions(const QString &prompt, qint64 tokens)
{
    // A file must not get past a hook that checks or censors reads. The model can still Read it.
    const qint64 room = m_tools.hooks.watchesTool(QStringLiteral("Read")) ? 0 : tokens;
    const Mentions mentions = Mentions::in(prompt, room, m_tools.workspace, m_tools.policy);
    for (const Message &note : mentions.notes)
        m_transcript.add(note);
    if (!mentions.withheld.isEmpty())
        emit reported(Warning{tr("Not attached, so the model has to read it if it may: %1")
                                  .arg(mentions.withheld.join(u", "))});
}

} // namespace systole
