#pragma once

#include "core/loop/FinalAnswer.h"
#include "core/review/CheckRunner.h"
#include "core/team/TeamState.h"
#include "core/team/TeammateHost.h"

namespace systole {

/// Keeps a teammate or an attempt at work in its draft, from the time it is woken until it has nothing left
/// to do. Between runs, a member has only its files on the disk.
class TeammateRun : public QObject
{
    Q_OBJECT

public:
    struct Assignment {
        TeammateStatus status;
        AgentDefinition kind;
        std::optional<ModelInfo> model; ///< An attempt's model.
        std::function<QList<Message>()> takeMail;
        std::function<QList<Prompt>()> takePrompts;
        std::function<QList<Task>()> tasksInProgress;
    };

    struct Outcome {
        TeammateStatus::State state = TeammateStatus::State::Done;
        QString problem; ///< Says why the run has failed.
        QString answer;
        std::optional<CheckResult> check;
    };

    TeammateRun(const Lead &lead, const Assignment &assignment, TranscriptFile file);

    /// The future finishes as soon as the draft is mounted. finished() follows even after a failure.
    QFuture<Result<void>> start();
    /// Queues the user's prompt for the turn that is running. Returns false if there is none.
    bool submit(const Prompt &prompt);
    void stop();

    Transcript &transcript() { return m_conversation.transcript(); }
    HookRunner &hooks() const { return m_conversation.tools().hooks; }
    TeammateHost &host() { return m_host; }

signals:
    void eventEmitted(const systole::EventData &event);
    /// Emitted once the draft is unmounted. Connect with Qt::QueuedConnection to delete this object.
    void finished(const systole::TeammateRun::Outcome &outcome);

private:
    AgentConversation::Role role();
    QueryConfig config() const;
    void observe(const EventData &event);
    void goOn(const QList<Message> &notes);
    void afterTurn(const TurnResult &result);
    void askHooks();
    void runCheck();
    void finish(Outcome outcome);

    const Lead &m_lead;
    Assignment m_assignment;
    TeammateHost m_host;
    AgentConversation m_conversation;
    CheckRunner m_checks;
    FinalAnswer m_answer;
    std::stop_source m_stop;
    int m_timesSentBack = 0;
};

} // namespace systole
