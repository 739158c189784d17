#pragma once

#include "core/calls/ReviewWatch.h"
#include "core/draft/DraftWorkspace.h"
#include "core/loop/QueryLoop.h"
#include "core/session/SessionPermissions.h"

namespace systole {

/// Takes a session into draft mode and out of it, and its draft through a review. While a draft holds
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
        const QueryLoop &loop;
        ToolEnvironment tools;
        std::function<bool()> callsRun; ///< Of the session or of a subagent.
    };

    explicit DraftController(const Parts &parts);
    /// A draft without changes goes with the session.
    ~DraftController() override;

    /// Mounts the draft, if the session starts in that mode.
    void open();

    /// Reports whether a draft could be had, unless that is known or the run is headless.
    void check();

    /// Fails while the mode is Draft and there is no draft to work in.
    Result<void> readiness() const { return m_readiness; }

    /// While calls run, leaving the draft waits for them.
    void setMode(PermissionMode mode);

    /// Reports changes to the project's files under `id`, until the next review.
    QFuture<Result<ReviewRequest>> review(const QString &id);
    /// If it is not approved, only its comments and its note count.
    QFuture<Result<void>> decide(const Decision &decision);
    QFuture<Result<void>> latestApply() const { return m_applying; }
    /// Refused while calls run. It ends the draft's background jobs.
    void discard();

    /// For the model, while it works.
    QList<Message> takeReminders() { return std::exchange(m_reminders, {}); }
    void noteCallsEnded();
    void noteTurnEnded();

signals:
    void eventEmitted(const systole::EventData &event);
    /// The user's comments and note.
    void promptWritten(const QString &text);

private:
    enum class Depth {
        Quick, ///< As of the last survey.
        Thorough ///< After a new one, and with the ignored files.
    };

    bool isOn() const { return m_parts.tools.policy.mode == PermissionMode::Draft; }
    Result<void> mount();
    void enter();
    void leave(PermissionMode mode);
    void drop();
    QFuture<Result<DraftReview>> look(Depth depth);
    void reportChanges();
    void afterApply(const DraftReview &review, const Decision &decision, const QString &mark,
                    const ChangeSet &written);
    void recordIfIdle();

    Parts m_parts;
    Draft::Places m_places;
    bool m_hasDraft = false;
    Result<void> m_readiness;
    std::optional<DraftReview> m_review;
    QFuture<Result<void>> m_applying = readyFuture(Result<void>());
    LaterPtr<ReviewWatch> m_watch;
    QList<Message> m_reminders;
    QList<std::pair<QString, int>> m_applies; ///< The mark and the number of files, until the turn ends.
    std::optional<PermissionMode> m_modeAfterCalls;
    std::optional<bool> m_checkedWithSandbox;
    int m_reportsWanted = 0;
};

} // namespace systole
