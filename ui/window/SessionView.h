#pragma once

#include "core/remote/LinkStatus.h"
#include "core/session/Backend.h"
#include "ui/approvals/ApprovalPresenter.h"
#include "ui/chat/ChatModel.h"
#include "ui/chat/ChatPlace.h"
#include "ui/composer/ModelMenu.h"
#include "ui/composer/PromptHistory.h"
#include "ui/composer/PromptSender.h"
#include "ui/team/TeamPresenter.h"
#include "ui/window/Command.h"
#include "ui/window/PanelController.h"
#include "ui/window/SessionActions.h"
#include "ui/window/WindowLayout.h"

#include <QWidget>

class QMimeData;
class QSplitter;
class QStackedWidget;

namespace systole {

class ActivityPanel;
class ChangesPanel;
class ChatView;
class FindBar;
class LinkLine;
class ModelPicker;
class RetryLine;
class ReviewDock;
class SpanLabel;
class BackgroundStatusLine;

/// Shows one session. It passes the engine's events to the child views, and the user's commands to the
/// engine.
class SessionView : public QWidget
{
    Q_OBJECT

public:
    /// The objects that all sessions of a window share. They outlive the sessions.
    struct Shared {
        Highlighter &highlighter;
        WindowLayout &layout;
        const WindowSettings &settings;
        ModelMenu::ListModels listModels;
        PromptHistory::Source recentPrompts;
    };

    /// A window loses a remote session when its engine ends, or when another window opens the session.
    enum class Access { Open, Lost, TakenOver };

    SessionView(std::unique_ptr<SessionConnection> session, const SessionInfo &info, const Shared &shared,
                QWidget *parent = nullptr);

    QString sessionId() const { return m_session->sessionId(); }
    const SessionStatus &status() const { return m_status; }

    bool canRun(SessionCommand command) const;
    void run(SessionCommand command);

    /// Changes the title in status(). It does not rename the stored session.
    void setTitle(const QString &title);
    void findInChat(const QString &phrase);
    ChatPlace chatPlace() const;
    void restoreChatPlace(const ChatPlace &place);
    bool showsBottomPanel() const { return m_bottomPanel.isShown(); }
    void attach(const QMimeData &data);
    /// Applies the shared WindowLayout to this view's panels and splitters.
    void followLayout();
    ReviewDock &reviewDock() const { return *m_reviewDock; }
    TeamPresenter &team() { return m_team; }

    void reloadPermissions() { m_session->send(request::ReloadSettings()); }
    void restartServer(const QString &name) { m_session->send(request::RestartMcpServer{name}); }
    void signInToServer(const QString &name);
    void signOutOfServer(const QString &name);
    void warn(const QString &text) { handle({{}, Warning{text}}); }

    void inform(const QString &text) { m_chat.addNotice(NoticeRow::Kind::Information, text); }

    void showLink(const LinkStatus &link);

    Access access() const { return m_access; }

    /// Shows that the session is no longer this window's. No event follows.
    void setAccess(Access access);

    /// Goes on where the view of a lost session has stopped, with its place in the chat and its unsent input.
    void takeOverFrom(const SessionView &former);
    /// Returns the composer's top left corner in global coordinates, for placing a popup menu.
    QPoint menuAnchor() const;

    /// Starts closing the session and returns at once. The view then emits closed() and deletes itself.
    /// `reason` is passed to the SessionEnd hooks.
    void closeSession(const QString &reason);

signals:
    void statusChanged();
    void scrolled();
    void reconnectRequested();
    void serversChanged(const QList<systole::McpStatus> &servers);
    /// Emitted when the user has to make a decision, or when a turn has ended.
    void needsUser(const QString &summary);
    void windowCommandTriggered(systole::WindowCommand command);
    /// Asks for the session's menu, with its top right corner at `topRight`, in global coordinates.
    void menuRequested(const QPoint &topRight);
    void trustAnswered(const QList<systole::Grant> &grants, bool trusted);
    void otherSessionWanted(const systole::OtherSessionWanted &wish);
    void closed();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeChatColumn();
    void connectControls();
    void connectBottomPanel();
    void connectTeam();
    void focusComposer();
    void handle(const Event &event);
    void handleOwn(const Event &event);
    void showModel(const ModelChanged &state);
    void loadHistory(const HistoryLoaded &history);
    void handleSubmitted(const Submitted &command);
    void openDialog(DialogWanted dialog);

    /// Sends the request. If it fails, shows `lead` in the chat, with the error message in place of "%1".
    template <typename Data>
    void send(const Data &data, const QString &lead = QStringLiteral("%1"))
    {
        whenFinished(m_session->send(data), this, [this, lead](const auto &reply) {
            if (!reply)
                warn(lead.arg(reply.error().message));
        });
    }

    /// Sends a request whose reply is a list. The future holds an empty list if the request fails.
    template <typename Data>
    QFuture<typename Data::Reply> list(const Data &data)
    {
        return mapFuture(m_session->send(data), this,
                         [](const auto &reply) { return reply.value_or(typename Data::Reply()); });
    }
    /// Returns what can follow an "@" in a prompt: the project's files, and the servers' resources.
    QFuture<QStringList> mentionables();
    void reportEnd(const TurnEnded &ended);
    void refreshStatus();

    void showPanels();
    void editEarlier(const QString &messageId);

    std::unique_ptr<SessionConnection> m_session;
    Shared m_shared;
    SessionStatus m_status;
    LinkStatus m_link{LinkStatus::State::Connected};

    Access m_access = Access::Open;

    QString m_openingNotice; ///< This is shown once the history has replaced the chat's rows.
    ChatModel m_chat;
    /// The events that arrive while the history is being converted to chat rows. Unset at other times.
    std::optional<QList<Event>> m_heldEvents;

    SpanLabel *m_heading;
    ChatView *m_chatView;
    FindBar *m_findBar;
    LinkLine *m_linkLine;
    RetryLine *m_retryLine;
    BackgroundStatusLine *m_sideWorkLine;
    QueueList *m_queueList;
    ApprovalBar *m_attentionBar;
    Button *m_attemptsButton;

    QStackedWidget *m_chats; ///< Holds the session's own chat with the composer, and then each teammate's.
    ModelPicker *m_modelPicker;
    Composer *m_composer;
    ChangesPanel *m_changes;
    ActivityPanel *m_activity;
    QSplitter *m_panels;
    QSplitter *m_rows; ///< Holds the chat and, once it has been opened, the bottom panel.
    QSplitter *m_columns;
    ReviewDock *m_reviewDock;
    QSplitter *m_reviewSplit;

    PromptSender m_sender;
    ApprovalPresenter m_approvals;
    SessionActions m_actions;
    PanelController m_bottomPanel;
    TeamPresenter m_team;
};

} // namespace systole
