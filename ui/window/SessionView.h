#pragma once

#include "core/session/QueryEngine.h"
#include "ui/chat/ChatModel.h"
#include "ui/review/DiffRows.h"
#include "ui/sessions/SessionStatus.h"

#include <QDeadlineTimer>
#include <QWidget>

namespace systole {

class ActivityPanel;
class AttentionBar;
class ChangesPanel;
class ChatView;
class Composer;
class DecisionDialog;
class Highlighter;
class QueueLine;
class RetryLine;
class RunLabel;
class SideWorkLine;

/// One session in the window: passes its engine's events to the views, and the user's commands back.
class SessionView : public QWidget
{
    Q_OBJECT

public:
    SessionView(std::unique_ptr<QueryEngine> engine, const Project &project, Highlighter &highlighter,
                QWidget *parent = nullptr);

    QString sessionId() const { return m_engine->sessionId(); }
    const SessionStatus &status() const { return m_status; }

    /// Ends the session without waiting, and deletes this view once that is done.
    void closeSession(const QString &reason);

    void stop() { m_engine->stop(); }
    /// Interrupts the model with what is queued, and with what is in the composer.
    void sendNow();
    bool waitsForUser() const { return m_request || m_trust.state == FolderTrust::State::Undecided; }
    /// Opens or raises the dialog for what waits, if anything does.
    void openDecision();
    /// Without a point, the dialog starts at the latest.
    void openRewind(const QString &pointId = {});
    void reloadPermissions() { m_engine->reloadPermissions(); }
    void togglePanels();
    void warn(const QString &text) { handle({{}, Warning{text}}); }
    /// Where a menu about the prompt belongs, on the screen.
    QPoint menuAnchor() const;

signals:
    void statusChanged();
    void keyChangeRequested();
    void settingsRequested();
    void trustAnswered(const QList<systole::Grant> &grants, bool trusted);
    void otherSessionWanted(const systole::OtherSessionWanted &wish);

private:
    QWidget *makeChatColumn();
    void connectControls();
    void submit(Delivery delivery);
    void openLine(const QString &path, int line);
    void handle(const Event &event);
    void loadHistory(const HistoryLoaded &history);
    void showDialog();
    void askForTrust();
    void refreshAttention();
    void refreshStatus();
    void requestDecision(const ApprovalRequest &request);
    void reviseReview(const ReviewRevised &revised);
    void closeDecision();
    DecisionDialog *makeDialog(const ApprovalRequest &request);

    std::unique_ptr<QueryEngine> m_engine;
    Highlighter &m_highlighter;
    SessionStatus m_status;
    ChatModel m_chat;
    std::optional<QList<Event>> m_heldEvents; ///< While the history is being made into rows.
    std::optional<ApprovalRequest> m_request;
    DiffStyle m_diffStyle = DiffStyle::Split;
    FolderTrust m_trust;
    LaterPtr<DecisionDialog> m_dialog;
    QDeadlineTimer m_justDecided; ///< The window manager takes a moment to make the window active again.

    RunLabel *m_heading;
    ChatView *m_chatView;
    RetryLine *m_retryLine;
    SideWorkLine *m_sideWorkLine;
    QueueLine *m_queueLine;
    AttentionBar *m_attentionBar;
    Composer *m_composer;
    ChangesPanel *m_changes;
    ActivityPanel *m_activity;
    QWidget *m_panels = nullptr;
};

} // namespace systole
