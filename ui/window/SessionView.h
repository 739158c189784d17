#pragma once

#include "ui/approvals/ApprovalPresenter.h"
#include "ui/chat/ChatModel.h"
#include "ui/composer/ModelMenu.h"
#include "ui/composer/PromptSender.h"
#include "ui/window/Command.h"
#include "ui/window/SessionActions.h"
#include "ui/window/WindowLayout.h"

#include "core/session/Backend.h"
#include <QWidget>

class QMimeData;
class QSplitter;

namespace systole {

class ActivityPanel;
class ChangesPanel;
class ChatView;
class FindBar;
class ModelPicker;
class RetryLine;
class SpanLabel;
class SideWorkLine;

/// One session in the window: passes its engine's events to the views, and the user's commands back.
class SessionView : public QWidget
{
    Q_OBJECT

public:
    /// What the window's sessions have in common. It outlives them.
    struct Shared {
        Highlighter &highlighter;
        WindowLayout &layout;
        const WindowSettings &settings;
        ModelMenu::ListModels listModels;
    };

    SessionView(std::unique_ptr<SessionConnection> session, const SessionInfo &info, const Shared &shared,
                QWidget *parent = nullptr);

    QString sessionId() const { return m_session->sessionId(); }
    const SessionStatus &status() const { return m_status; }

    bool canRun(SessionCommand command) const;
    void run(SessionCommand command);

    void setTitle(const QString &title);
    void findInChat(const QString &phrase);
    void attach(const QMimeData &data);
    void followLayout();
    void reloadPermissions() { m_session->send(request::ReloadSettings()); }
    void restartServer(const QString &name) { m_session->send(request::RestartMcpServer{name}); }
    void warn(const QString &text) { handle({{}, Warning{text}}); }
    /// Where a menu about the prompt belongs, on the screen.
    QPoint menuAnchor() const;

    /// Ends the session without waiting. Once that is done, it emits closed() and deletes this view.
    void closeSession(const QString &reason);

signals:
    void statusChanged();
    void serversChanged(const QList<systole::McpStatus> &servers);
    /// A decision waits, or a turn is over.
    void needsUser(const QString &summary);
    void windowCommanded(systole::WindowCommand command);
    void menuRequested(const QPoint &topRight);
    void trustAnswered(const QList<systole::Grant> &grants, bool trusted);
    void otherSessionWanted(const systole::OtherSessionWanted &wish);
    void closed();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeChatColumn();
    void connectControls();
    void handle(const Event &event);
    void showModel(const ModelChanged &state);
    void loadHistory(const HistoryLoaded &history);
    void carryOut(const Submitted &command);
    void openDialog(DialogWanted dialog);

    /// Sends the request, and shows a failure in the chat, after `lead` if that is given.
    template <typename Data>
    void send(const Data &data, const QString &lead = QStringLiteral("%1"))
    {
        whenFinished(m_session->send(data), this, [this, lead](const auto &reply) {
            if (!reply)
                warn(lead.arg(reply.error().message));
        });
    }

    /// Returns the list that the request asks for, or an empty one if it fails.
    template <typename Data>
    QFuture<typename Data::Reply> list(const Data &data)
    {
        return mapFuture(m_session->send(data), this,
                         [](const auto &reply) { return reply.value_or(typename Data::Reply()); });
    }
    void reportEnd(const TurnEnded &ended);
    void refreshStatus();

    void showPanels();
    void editEarlier(const QString &messageId);

    std::unique_ptr<SessionConnection> m_session;
    Shared m_shared;
    SessionStatus m_status;
    ChatModel m_chat;
    std::optional<QList<Event>> m_heldEvents; ///< While the history is being made into rows.

    SpanLabel *m_heading;
    ChatView *m_chatView;
    FindBar *m_findBar;
    RetryLine *m_retryLine;
    SideWorkLine *m_sideWorkLine;
    QueueList *m_queueList;
    AttentionBar *m_attentionBar;
    ModelPicker *m_modelPicker;
    Composer *m_composer;
    ChangesPanel *m_changes;
    ActivityPanel *m_activity;
    QSplitter *m_panels;
    QSplitter *m_columns;

    PromptSender m_sender;
    ApprovalPresenter m_approvals;
    SessionActions m_actions;
};

} // namespace systole
