#pragma once

#include "core/calls/ReviewWatch.h"
#include "core/draft/DraftWorkspace.h"
#include "core/loop/TurnRunner.h"
#include "core/session/SessionPermissions.h"

namespace systole {

/// Switches a session into and out of draft mode, and manages the review of the draft. The mode stays Draft
/// as long as the draft holds changes.
class DraftController : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        const SessionSetup &setup;
        DraftWorkspace &workspace;
        SessionPermissions &permissions;
        Transcript &transcript;
        const TurnRunner &turns;
        ToolEnvironment tools;
        std::function<QString()> programInTerminal; ///< Names a program that the user runs in the draft.
    };

    explicit DraftController(const Parts &parts);
    /// Removes the draft if it holds no work.
    ~DraftController() override;

    /// Mounts the draft if the session starts in draft mode. Blocks, because no other work may start first.
    void open();
    /// Reports whether draft mode is available. Does nothing if that is already known or the run is headless.
    void check();
    /// Returns an error if the mode is Draft but the draft could not be mounted.
    Result<void> readiness() const { return m_readiness; }

    /// Switches to `mode` asynchronously. Leaving draft mode waits for running tool calls to finish.
    Result<void> setMode(PermissionMode mode);
    /// Cancels a mode switch that has not begun.
    void cancelSwitch() { m_wantedMode.reset(); }

    /// Opens a review of the draft's current state, replacing any earlier review.
    QFuture<Result<ApprovalRequest>> review();
    /// Applies the open review. If the user did not approve, only sends the comments and the note as a
    /// prompt.
    QFuture<Result<void>> decide(const Decision &answered);
    /// Discards the draft, ends its background jobs and starts a new draft. Fails while tool calls run.
    QFuture<Result<void>> discard();

    /// Returns and clears the pending reminders that tell the model about the draft.
    QList<Message> takeReminders() { return std::exchange(m_reminders, {}); }
    /// Records the applies and reminders that waited for the turn to end, and syncs the draft with the
    /// project.
    void noteTurnEnded();

signals:
    void eventEmitted(const systole::EventData &event);
    /// Feeds ChangeHistory: with a reopened draft's changes, and with corrections after an apply or a
    /// discard.
    void changesApplied(const systole::ChangesApplied &applied);
    /// Emitted with the user's review comments and note, which are to be sent as a prompt.
    void promptWritten(const QString &text);

private:
    enum class Depth {
        Quick, ///< Uses the last scan of the draft.
        Thorough ///< Scans the draft again, and includes its ignored files.
    };

    bool isOn() const { return m_parts.tools.policy.mode == PermissionMode::Draft; }
    void switchToWantedMode();
    void endSwitch();
    void enter();
    void leave(PermissionMode mode);
    QFuture<Result<void>> mount();
    QFuture<bool> drop();

    QFuture<Result<DraftReview>> buildReview(Depth depth);
    void closeReview();
    void afterApply(const DraftReview &review, const Decision &decision, const QString &mark,
                    const ChangeSet &written);
    void warnIfUnsaved(const Result<void> &saved);
    void recordIfIdle();
    void reportChanges();

    Parts m_parts;
    Draft::Paths m_places;
    bool m_hasDraft = false;
    Result<void> m_readiness;
    std::optional<bool> m_checkedWithSandbox;
    std::optional<PermissionMode> m_wantedMode;
    std::optional<Activity::Token> m_switching;
    std::optional<Activity::Token> m_applying;

    std::optional<DraftReview> m_review;
    QString m_reviewId;
    LaterPtr<ReviewWatch> m_watch;
    QList<Message> m_reminders;
    /// The checkpoint mark and file count of each applied review, kept until the turn ends.
    QList<std::pair<QString, int>> m_applies;
    int m_reportsWanted = 0;
};

} // namespace systole
