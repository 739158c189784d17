#include "core/loop/PromptQueue.h"

#include "core/context/Mentions.h"
#include "core/conversation/TokenEstimate.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

qint64 tokensOf(const Prompt &prompt)
{
    qint64 tokens = estimateTokens(prompt.text);
    for (const Attachment &attachment : prompt.attachments)
        tokens += estimateTokens(attachment.toMessage());
    return tokens;
}

TurnResult tooLong(qint64 tokens, qint64 room)
{
    return {EndReason::BlockingLimit,
            PromptQueue::tr("Your message was not sent: it is about %1 tokens long, and there is "
                            "room for %2. Save the text to a file, and name that.")
                .arg(tokens)
                .arg(room)};
}

} // namespace

std::optional<TurnResult> PromptQueue::refusalBy(const HookOutcome &hooks)
{
    if (!hooks.stop && hooks.objections.isEmpty())
        return std::nullopt;
    return TurnResult{EndReason::HookStopped, tr("Your message was not sent: %1").arg(hooks.refusal())};
}

PromptQueue::PromptQueue(Transcript &transcript, const QueryDeps &deps)
    : m_transcript(transcript)
    , m_tools(deps.tools)
    , m_expand(deps.expand)
    , m_takeStartNotes(deps.takeStartNotes)
{
}

void PromptQueue::reportQueue()
{
    emit eventEmitted(QueueChanged{m_prompts});
}

bool PromptQueue::remove(const Prompt &prompt)
{
    const qsizetype position = m_prompts.lastIndexOf(prompt);
    if (position < (m_firstIsUnderWay ? 1 : 0))
        return false;
    m_prompts.removeAt(position);
    reportQueue();
    return true;
}

void PromptQueue::returnAll()
{
    m_firstIsUnderWay = false;
    if (isEmpty())
        return;
    emit eventEmitted(PromptsReturned{std::exchange(m_prompts, {})});
    reportQueue();
}

QFuture<PromptQueue::Admission> PromptQueue::recordPrompts(qint64 maxTokens, const std::stop_token &stop)
{
    const Pass pass{maxTokens, stop};
    recordNext(pass);
    return pass.promise.future();
}

void PromptQueue::recordNext(const Pass &pass)
{
    if (isEmpty()) {
        pass.promise.resolve(pass.admission);
        return;
    }
    m_tools.hooks.beginPrompt();
    if (const qint64 tokens = tokensOf(m_prompts.first()); tokens > pass.maxTokens) {
        refuseFirst(pass, tooLong(tokens, pass.maxTokens));
    } else if (!m_tools.hooks.has(HookEvent::UserPromptSubmit)) {
        expandFirst(pass, {});
    } else {
        m_firstIsUnderWay = true;
        whenFinished(m_tools.hooks.run(HookCall::promptSubmit(m_prompts.first().allText()), pass.stop), this,
                     pass.stop, [this, pass](const HookOutcome &hooks) {
                         if (const auto refusal = refusalBy(hooks))
                             refuseFirst(pass, *refusal);
                         else
                             expandFirst(pass, hooks.context);
                     });
    }
}

void PromptQueue::expandFirst(const Pass &pass, const QStringList &context)
{
    const auto expansion = m_expand(m_prompts.first().text, pass.stop);
    if (!expansion) {
        recordFirst(pass, context, std::nullopt);
        return;
    }
    m_firstIsUnderWay = true;
    whenFinished(*expansion, this, pass.stop, [this, pass, context](const Expanded &expanded) {
        if (!expanded)
            refuseFirst(pass, expanded.error());
        else if (expanded->path.isEmpty() && estimateTokens(expanded->note) > pass.maxTokens)
            refuseFirst(pass, tooLong(estimateTokens(expanded->note), pass.maxTokens));
        else
            recordFirst(pass, context, *expanded);
    });
}

Prompt PromptQueue::takeFirst()
{
    Prompt prompt = m_prompts.takeFirst();
    m_firstIsUnderWay = false;
    reportQueue();
    return prompt;
}

void PromptQueue::refuseFirst(Pass pass, const TurnResult &refusal)
{
    pass.admission.refusal = refusal;
    emit eventEmitted(PromptsReturned{{takeFirst()}});
    recordNext(pass);
}

void PromptQueue::recordFirst(Pass pass, const QStringList &context,
                              const std::optional<Expansion> &expansion)
{
    const Prompt prompt = takeFirst();
    pass.admission.recorded.append(prompt.text);
    m_transcript.add({.author = Author::User, .blocks = {{Text{prompt.text}}}});
    for (const Attachment &attachment : prompt.attachments)
        m_transcript.add(attachment.toMessage());
    if (!context.isEmpty())
        m_transcript.appendReminders(m_takeStartNotes());

    for (const QString &text : context)
        m_transcript.add(hookNote(text));
    const qint64 room = pass.maxTokens - tokensOf(prompt);
    if (expansion)
        addExpansion(*expansion, room);
    else
        attachMentions(prompt.text, room / 4, false);
    recordNext(pass);
}

void PromptQueue::addExpansion(const Expansion &expansion, qint64 tokens)
{
    const qint64 size = estimateTokens(expansion.note);
    if (size <= tokens || expansion.path.isEmpty()) {
        m_transcript.add(expansion.note);
        attachMentions(expansion.written, (tokens - size) / 4, expansion.isFromProject);
        return;
    }
    m_transcript.add(noteToModel(
        u"The user's message is a command whose text is too long to be given here. Read it in parts from %1."_s
            .arg(expansion.path)));
    emit eventEmitted(
        Warning{tr("The command is about %1 tokens long, and there is room for %2. The model is "
                   "told to read its file.")
                    .arg(size)
                    .arg(tokens)});
}

void PromptQueue::attachMentions(const QString &prompt, qint64 tokens, bool isFromProject)
{
    // An attached file would bypass hooks that check or censor reads. The model can still use the Read tool.
    const qint64 room = m_tools.readsAreWatched() ? 0 : tokens;
    const Mentions mentions =
        Mentions::resolve(prompt, room, m_tools.workspace, m_tools.policy, isFromProject);
    for (const Message &note : mentions.notes)
        m_transcript.add(note);
    if (!mentions.withheld.isEmpty())
        emit eventEmitted(Warning{tr("Not attached, so the model has to read it if it may: %1")
                                      .arg(mentions.withheld.join(u", "))});
}

} // namespace systole
