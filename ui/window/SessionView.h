#pragma once

#include "ui/approvals/ApprovalPresenter.h"
#include "ui/chat/ChatModel.h"
#include "ui/composer/ModelMenu.h"
#include "ui/composer/PromptSender.h"
#include "ui/window/Command.h"
#include "ui/window/SessionActions.h"
#include "ui/window/WindowLayout.h"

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

    SessionView(std::unique_ptr<QueryEngine> engine, const SessionPlan &plan, const Shared &shared,
                QWidget *parent = nullptr);

    QString sessionId() const { return m_engine->sessionId(); }
    const SessionStatus &status() const { return m_status; }

    bool canRun(SessionCommand command) const;
    void run(SessionCommand command);

    void setTitle(const QString &title);
    void findInChat(const QString &phrase);
    void attach(const QMimeData &data);
    void followLayout();
    void reloadPermissions() { m_engine->reloadPermissions(); }
    void restartServer(const QString &name) { m_engine->restartMcpServer(name); }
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
    void openDialog(DialogWanted dialog);
    void reportEnd(const TurnEnded &ended);
    void refreshStatus();

    void showPanels();
    void editEarlier(const QString &messageId);

    std::unique_ptr<QueryEngine> m_engine;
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
