#pragma once

#include "core/calls/ReviewWatch.h"
#include "core/draft/DraftWorkspace.h"
#include "core/loop/TurnRunner.h"
#include "core/session/SessionPermissions.h"

namespace systole {

/// Takes a session into draft mode and out of it, and takes its draft through a review. While a draft holds
/// changes, the mode is Draft.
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
    };

    explicit DraftController(const Parts &parts);
    /// Removes a draft that holds no work.
    ~DraftController() override;

    /// Mounts the draft, if the session starts in that mode. Blocks, since nothing may run before.
    void open();
    /// Reports whether a draft could be had, unless that is known or the run is headless.
    void check();
    /// Fails while the mode is Draft and there is no draft to work in.
    Result<void> readiness() const { return m_readiness; }

    /// Switches to `mode` in the background. Leaving the draft waits for the tool calls that run.
    Result<void> setMode(PermissionMode mode);
    /// Forgets a switch of mode that has not begun.
    void cancelSwitch() { m_wantedMode.reset(); }

    /// Opens a review of the draft as it is now, in the place of any earlier one.
    QFuture<Result<ApprovalRequest>> review();
    /// Applies the open review. If it is not approved, only its comments and its note are sent.
    QFuture<Result<void>> decide(const Decision &decision);
    /// Drops the draft and its background jobs, and starts a new one. Fails while tool calls run.
    QFuture<Result<void>> discard();

    /// Returns what the model has to be told about the draft.
    QList<Message> takeReminders() { return std::exchange(m_reminders, {}); }
    void noteTurnEnded();

signals:
    void eventEmitted(const systole::EventData &event);
    void changesApplied(const systole::ChangesApplied &applied);
    /// The user's comments and note are to be sent as a prompt.
    void promptWritten(const QString &text);

private:
    enum class Depth {
        Quick, ///< The draft as of its last scan.
        Thorough ///< The draft after a new scan, and with its ignored files.
    };

    bool isOn() const { return m_parts.tools.policy.mode == PermissionMode::Draft; }
    void switchToWantedMode();
    void endSwitch();
    void enter();
    void leave(PermissionMode mode);
    QFuture<Result<void>> mount();
    QFuture<bool> drop();

    QFuture<Result<DraftReview>> look(Depth depth);
    void closeReview();
    void afterApply(const DraftReview &review, const Decision &decision, const QString &mark,
                    const ChangeSet &written);
    void recordIfIdle();
    void reportChanges();

    Parts m_parts;
    Draft::Places m_places;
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
    QList<std::pair<QString, int>> m_applies; ///< Each apply's mark and number of files, until the turn ends.
    int m_reportsWanted = 0;
};

} // namespace systole
