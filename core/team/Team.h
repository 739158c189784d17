#pragma once

#include "core/team/Merge.h"
#include "core/team/TeammateRun.h"

namespace systole {

/// Keeps a session's teammates and attempts: it wakes them, carries their mail, has their work merged, and
/// stores their state.
class Team : public QObject
{
    Q_OBJECT

public:
    explicit Team(Lead lead);
    ~Team() override;

    /// Loads the stored team. Members that were at work count as stopped, until somebody wakes them.
    void open();

    const Lead &lead() const { return m_lead; }
    const TeamState &state() const { return m_state; }
    /// Returns an error if no member could get a draft now.
    Result<void> checkMayStart() const;

    /// Starts a new member, whose conversation begins with `opening` and then `prompt`. The future finishes
    /// when the member has its draft.
    QFuture<Result<void>> add(const TeamMember &member, const QList<Message> &opening,
                              const Prompt &prompt = {});
    /// Deletes a member that is not at work, with its conversation and its draft.
    void remove(const QString &name);
    /// Passes the user's prompt on. An empty prompt only wakes the member.
    Result<void> tell(const QString &name, const Prompt &prompt);
    /// Delivers a note with the next request of a member or of the lead. Only the lead's notes wake a member
    /// that has not ended well. Returns true if the recipient is at work now.
    bool post(const QString &from, const QString &to, const Mail &note);
    /// Leaves a note for the lead's next request, without waking the lead.
    void noteForLead(const Mail &note);

    /// Returns false if the member is not at work.
    bool stop(const QString &name);
    void stopAll();

    /// Replaces the shared tasks, and wakes the owners of those that have become ready.
    void setTasks(const TaskList &tasks, const QString &by);
    /// Sets the lead's own to-do list, which is shown as one list with the shared tasks, and returns that
    /// list.
    QList<Todo> withTasks(const QList<Todo> &todos);
    /// Returns the hooks that see the files of the member or the lead.
    HookRunner &hooksOf(const QString &name) const;
    /// Starts a merge into the lead's files, after the merges that have been started before.
    std::unique_ptr<Merge> merge(const QList<Merge::Source> &sources, const QString &label);
    Result<void> reportHistory(const QString &name);

    /// Returns and clears the notes for the lead.
    QList<Message> takeMail();
    /// Returns true if a note is waiting that the lead should act on.
    bool hasReport() const { return m_hasReport; }
    /// Works like Subagents::nextReport().
    std::optional<QFuture<bool>> nextReport();

signals:
    void eventEmitted(const systole::EventData &event);
    void reportArrived();

private:
    /// The state of a member from the time it is woken until its work has been merged.
    struct Work {
        explicit Work(Activity &activity)
            : token(activity, Activity::Work::Teammate)
        {
        }

        Activity::Token token;
        std::unique_ptr<TeammateRun> run;
        std::unique_ptr<Merge> merge;
        QList<Prompt> prompts; ///< The user's prompts that wait for the next run.
        Milliseconds runStart{};
        int timesSentBack = 0;
        bool isStopped = false;
    };

    Result<void> wake(const QString &name);
    Result<TeammateRun *> createRun(const QString &name);
    void runAgain(const QString &name);
    void forwardEvent(const QString &name, const EventData &event);
    void afterRun(const QString &name, const TeammateRun::Outcome &outcome);
    void afterMerge(const QString &name, const QString &answer, const Merge::Outcome &outcome);
    void end(const QString &name, TeammateStatus::State state, const QString &detail, const QString &report);
    void setState(const QString &name, TeammateStatus::State state, const QString &detail);
    void reportStatus();
    void saveSoon();
    void save();

    Lead m_lead;
    TeamState m_state;
    Result<void> m_loaded;
    AsyncMutex m_merging;
    std::map<QString, Work> m_work;
    QSet<QString> m_reportedChats; ///< The members of which the front end has had the whole conversation.
    QList<Todo> m_leadTodos;
    Promise<bool> m_nextReport;
    bool m_hasReport = false;
    bool m_isUnsaved = false;
};

} // namespace systole
