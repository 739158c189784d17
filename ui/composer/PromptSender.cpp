#include "ui/composer/PromptSender.h"

#include "core/protocol/SlashCommand.h"
#include "ui/composer/Composer.h"
#include "ui/composer/QueueList.h"

#include <ranges>

using namespace std::chrono_literals;

namespace systole {
namespace {

/// Returns true if the prompt becomes a message in the conversation, as plain text and custom commands do.
bool becomesAMessage(const Prompt &prompt, const QList<SlashCommand::Help> &customCommands)
{
    if (const auto command = SlashCommand::parse(prompt.text))
        return !command->has_value();
    const QString name = prompt.text.simplified().section(u' ', 0, 0);
    return std::ranges::any_of(customCommands, [&name](const SlashCommand::Help &custom) {
        return custom.usage.section(u' ', 0, 0) == name;
    });
}

} // namespace

PromptSender::PromptSender(SessionConnection &session, Composer &composer, QueueList &queueList)
    : m_session(session)
    , m_composer(composer)
    , m_queueList(queueList)
{
    m_saving.setSingleShot(true);
    m_saving.setInterval(1s);
    connect(&m_saving, &QTimer::timeout, this, &PromptSender::saveUnsent);
    connect(&composer, &Composer::changed, this, [this] {
        if (!m_saving.isActive())
            m_saving.start();
    });
    connect(&composer, &Composer::submitted, this,
            [this] { m_composer.whenReady([this] { send(Delivery::Queued); }); });
    connect(&composer, &Composer::editCancelled, this, &PromptSender::cancelEdit);
    connect(&queueList, &QueueList::sendNowRequested, this,
            [this] { m_session.send(request::SendQueuedNow()); });
    connect(&queueList, &QueueList::editRequested, this,
            [this](const Prompt &prompt) { unqueue(prompt, true); });
    connect(&queueList, &QueueList::removalRequested, this,
            [this](const Prompt &prompt) { unqueue(prompt, false); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): comparing variants throws only if one has no value.
PromptSender::~PromptSender()
{
    saveUnsent();
}

void PromptSender::apply(const Event &event)
{
    if (const auto *queue = event.as<QueueChanged>()) {
        m_queue = queue->prompts;
        m_queueList.present(m_queue);
    } else if (const auto *returned = event.as<PromptsReturned>()) {
        m_composer.restore(Prompt::joined(returned->prompts));
    } else if (const auto *loaded = event.as<ComposerStateLoaded>()) {
        m_saved = loaded->unsent;
        const ComposerState state = std::exchange(m_replacement, std::nullopt).value_or(loaded->unsent);
        m_composer.restore(state.draft);
        if (!state.editedId.isEmpty())
            beginEdit(state.editedId, state.edited);
        m_saving.start();
    } else if (const auto *answer = event.as<CommandAnswered>()) {
        // A failed command with arguments is put back, because the arguments may have taken a while to write.
        if (answer->kind == CommandAnswered::Kind::Error && answer->command.trimmed().contains(u' '))
            m_composer.restore({answer->command});
    }
}

void PromptSender::sendNow()
{
    m_composer.whenReady([this] {
        if (m_composer.prompt().isEmpty())
            m_session.send(request::SendQueuedNow());
        else
            send(Delivery::Now);
    });
}

void PromptSender::editLastQueued()
{
    if (hasQueue())
        unqueue(m_queue.constLast(), true);
}

void PromptSender::editEarlier(const QString &messageId)
{
    whenFinished(
        m_session.send(request::ListRewindPoints()), this,
        [this, messageId](const Result<QList<RewindPoint>> &listed) {
            const QList<RewindPoint> points = listed.value_or(QList<RewindPoint>());
            const auto latestFirst = points | std::views::reverse;
            const auto point = std::ranges::find_if(latestFirst, [&messageId](const RewindPoint &each) {
                return !each.rewind && (messageId.isEmpty() || each.id == messageId);
            });
            if (point != latestFirst.end() && !m_branching && (!m_edit || m_edit->messageId != point->id))
                beginEdit(point->id, point->prompt);
            m_composer.setFocus();
        });
}

ComposerState PromptSender::unsent() const
{
    const Prompt written = Prompt::joined({m_branching.value_or(Prompt()), m_composer.unsent()});
    return m_replacement.value_or(m_edit ? ComposerState{m_edit->previousContent, m_edit->messageId, written}
                                         : ComposerState{written});
}

void PromptSender::saveUnsent()
{
    m_saving.stop();
    if (const ComposerState state = unsent(); m_saved && std::exchange(m_saved, state) != state)
        m_session.send(request::SaveComposerState{state});
}

void PromptSender::send(Delivery delivery)
{
    if (m_branching || m_composer.prompt().isEmpty())
        return;
    const Prompt prompt = m_composer.takePrompt();
    if (const auto command = userCommandIn(prompt.text))
        runCommand(*command, prompt);
    else if (m_edit)
        sendRewritten(prompt, delivery);
    else
        submit(prompt, delivery);
}

void PromptSender::submit(const Prompt &prompt, Delivery delivery)
{
    whenFinished(m_session.send(request::Submit{prompt, delivery}), this,
                 [this, prompt](const Result<Submitted> &outcome) {
                     if (outcome) {
                         emit submitted(*outcome);
                         return;
                     }
                     m_composer.restore(prompt);
                     emit warned(outcome.error().message);
                 });
    endEdit();
    saveUnsent();
    emit sent();
}

void PromptSender::runCommand(const QString &command, const Prompt &prompt)
{
    m_composer.restore({.attachments = prompt.attachments});
    endEdit();
    if (command.isEmpty())
        return;
    whenFinished(m_session.send(request::RunCommand{command}), this, [this](const Result<Done> &started) {
        if (!started)
            emit warned(tr("The command was not run. %1").arg(started.error().message));
    });
    emit sent();
}

/// Sends the edited version of an earlier message. A built-in or mistyped slash command does not branch the
/// conversation.
void PromptSender::sendRewritten(const Prompt &prompt, Delivery delivery)
{
    m_branching = prompt;
    whenFinished(m_session.send(request::ListCommands()), this,
                 [this, prompt, delivery,
                  messageId = m_edit->messageId](const Result<QList<SlashCommand::Help>> &custom) {
                     if (becomesAMessage(prompt, custom.value_or(QList<SlashCommand::Help>()))) {
                         branchWith(prompt, messageId);
                         return;
                     }
                     m_branching.reset();
                     submit(prompt, delivery);
                 });
}

void PromptSender::branchWith(const Prompt &prompt, const QString &messageId)
{
    whenFinished(
        m_session.send(request::RewindTo{.pointId = messageId, .conversation = true, .returnsPrompt = false}),
        this, [this, prompt](const Result<Done> &rewound) {
            m_branching.reset();
            if (!rewound) {
                m_composer.restore(prompt);
                emit warned(rewound.error().message);
                return;
            }
            submit(prompt, Delivery::Queued);
        });
}

void PromptSender::beginEdit(const QString &messageId, const Prompt &prompt)
{
    cancelEdit();
    m_edit = Edit{messageId, m_composer.takePrompt(), prompt.attachments};
    m_composer.restore(prompt);
    m_composer.setEditNoticeVisible(true);
}

/// Ends the edit without sending. The edited text stays in the history, and attachments added during the edit
/// stay in the composer.
void PromptSender::cancelEdit()
{
    if (!m_edit)
        return;
    const Prompt rewritten = m_composer.takePrompt();
    for (const Attachment &attachment : rewritten.attachments) {
        if (!m_edit->ownAttachments.contains(attachment))
            m_edit->previousContent.attachments.append(attachment);
    }
    endEdit();
}

void PromptSender::endEdit()
{
    if (const auto edit = std::exchange(m_edit, std::nullopt)) {
        m_composer.setEditNoticeVisible(false);
        m_composer.restore(edit->previousContent);
    }
}

void PromptSender::unqueue(const Prompt &prompt, bool toComposer)
{
    m_composer.setFocus();
    whenFinished(m_session.send(request::Unqueue{prompt}), this,
                 [this, prompt, toComposer](const Result<Done> &removed) {
                     if (!removed)
                         emit warned(removed.error().message);
                     else if (toComposer)
                         m_composer.restore(prompt);
                 });
}

} // namespace systole
