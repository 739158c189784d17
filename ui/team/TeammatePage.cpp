#include "ui/team/TeammatePage.h"

#include "core/base/Async.h"
#include "core/base/Text.h"
#include "ui/chat/ChatLayout.h"
#include "ui/composer/PromptEdit.h"
#include "ui/team/TeammateBadge.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

TeammatePage::TeammatePage(Highlighter &highlighter, QWidget *parent)
    : QWidget(parent)
    , m_heading(new SpanLabel)
    , m_chatView(new ChatView(m_chat, highlighter))
    , m_edit(new PromptEdit)
    , m_queued(new SpanLabel)
    , m_stop(new Button(tr("Stop")))
    , m_resume(new Button(tr("Go on")))
{
    auto *back = new Button(tr("Back to the lead"), Button::Look::Link);
    back->setObjectName(u"backToLead"_s);
    connect(back, &Button::clicked, this, &TeammatePage::left);
    m_heading->setObjectName(u"teammateHeading"_s);

    QVBoxLayout *layout = column(this);
    QHBoxLayout *bar = addBar(layout, 36, Qt::BottomEdge, &Theme::panel);
    bar->setContentsMargins(24, 0, 18, 0);
    bar->setSpacing(12);
    bar->addWidget(m_heading, 1);
    bar->addWidget(back);
    layout->addWidget(m_chatView, 1);
    QHBoxLayout *centred = row(nullptr, {24, 4, 24, 16});
    centred->addStretch();
    centred->addWidget(makeInput(), 1);
    centred->addStretch();
    layout->addLayout(centred);
    setFocusProxy(m_edit);
}

QWidget *TeammatePage::makeInput()
{
    auto *send = new Button(tr("Send"));
    send->setObjectName(u"sendToTeammate"_s);
    send->setKeyHint(tr("Enter"));
    m_edit->setObjectName(u"teammatePrompt"_s);
    m_stop->setObjectName(u"stopTeammate"_s);
    m_stop->setLeadingIcon({u"stop"_s, &Theme::red, 12});
    m_resume->setObjectName(u"resumeTeammate"_s);
    const auto submit = [this] {
        if (isBlank(m_edit->text()))
            return;
        const Prompt prompt{m_edit->text()};
        m_edit->clear();
        m_chatView->followEnd();
        emit promptSent(prompt);
    };
    connect(m_edit, &PromptEdit::submitted, this, submit);
    connect(send, &Button::clicked, this, submit);
    connect(m_stop, &Button::clicked, this, &TeammatePage::stopRequested);
    connect(m_resume, &Button::clicked, this, [this] { emit promptSent({}); });

    auto *box = new Surface(&Theme::bg, &Theme::control, 8);
    box->setMaximumWidth(maxChatWidth);
    QVBoxLayout *layout = column(box, {8, 8, 8, 8}, 4);
    layout->addWidget(m_edit);
    QHBoxLayout *controls = row(nullptr, {4, 0, 0, 0}, 8);
    controls->addWidget(m_queued, 1);
    for (Button *button : {m_stop, m_resume, send})
        controls->addWidget(button);
    layout->addLayout(controls);
    return box;
}

void TeammatePage::present(const TeammateStatus &status)
{
    const TeammateBadge badge = TeammateBadge::of(status);
    m_heading->setSpans({TextSpan::of(badge.icon),
                         {titleOf(status), uiFont(13, QFont::DemiBold)},
                         badge.word,
                         TextSpan::hint(status.attempt || (!status.isBusy() && !status.detail.isEmpty())
                                            ? status.detail
                                            : status.description)},
                        {TextSpan::hint(costText(status.dollars))});
    m_edit->setPlaceholderText(tr("Write to %1").arg(titleOf(status)));
    m_edit->setAccessibleName(m_edit->placeholderText());
    m_stop->setVisible(status.isBusy());
    m_resume->setVisible(!status.isBusy() && status.state != TeammateStatus::State::Done);
}

void TeammatePage::apply(const Event &event)
{
    if (m_heldEvents) {
        m_heldEvents->append(event);
        return;
    }
    m_chat.apply(event);
    if (const auto *history = event.as<HistoryLoaded>())
        loadHistory(*history);
    if (const auto *queue = event.as<QueueChanged>())
        m_queued->setSpans(
            {TextSpan::hint(queue->prompts.isEmpty()
                                ? QString()
                                : tr("Queued: %1").arg(Prompt::joined(queue->prompts).text.simplified()))});
    if (const auto *returned = event.as<PromptsReturned>())
        m_edit->setPlainText(
            Prompt::joined(returned->prompts + QList<Prompt>{{m_edit->text()}}).text.trimmed());
}

void TeammatePage::loadHistory(const HistoryLoaded &history)
{
    m_heldEvents.emplace();
    whenFinished(QtConcurrent::run(ChatModel::rowsFor, *history.events, ChatModel::Rewinding::NotOffered),
                 this, [this](const QList<ChatRow> &rows) {
                     m_chat.showHistory(rows);
                     const QList<Event> held = *std::exchange(m_heldEvents, std::nullopt);
                     for (const Event &event : held)
                         apply(event);
                 });
}

} // namespace systole
