#pragma once

#include "core/protocol/Event.h"
#include "ui/chat/ChatModel.h"
#include "ui/chat/ChatView.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class PromptEdit;

/// Shows the chat of a teammate or an attempt in place of the session's own, with a box to write to it.
class TeammatePage : public QWidget
{
    Q_OBJECT

public:
    explicit TeammatePage(Highlighter &highlighter, QWidget *parent = nullptr);

    void present(const TeammateStatus &status);
    /// Takes the events of the teammate's own conversation.
    void apply(const Event &event);
    ChatView &chatView() const { return *m_chatView; }

signals:
    /// An empty prompt asks the teammate to go on.
    void promptSent(const systole::Prompt &prompt);
    void stopRequested();
    void left();

private:
    QWidget *makeInput();
    void loadHistory(const HistoryLoaded &history);

    ChatModel m_chat{ChatModel::Rewinding::NotOffered};
    /// The events that arrive while the history is being converted to chat rows. Unset at other times.
    std::optional<QList<Event>> m_heldEvents;
    SpanLabel *m_heading;
    ChatView *m_chatView;
    PromptEdit *m_edit;
    SpanLabel *m_queued;
    Button *m_stop;
    Button *m_resume;
};

} // namespace systole
