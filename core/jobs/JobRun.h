#pragma once

#include "core/jobs/JobStateFile.h"
#include "core/loop/FinalAnswer.h"
#include "core/protocol/SessionConnection.h"

#include <QThreadPool>

namespace systole {

/// Takes a job's session from its prompt to a draft that waits for review, and stores the run's state after
/// each of the model's responses.
class JobRun : public QObject
{
    Q_OBJECT

public:
    struct Setup {
        JobStateFile file;
        std::shared_ptr<FileDescriptor> lock; ///< From JobStateFile::lock().
        QString prompt;
        QString checkCommand;
        QStringList earlierDrafts;
    };

    JobRun(const Setup &setup, std::unique_ptr<SessionConnection> session, QObject *parent);
    /// Records a run that has not ended as failed.
    ~JobRun() override;

    /// The future finishes once the session is closed, the state is stored and the lock is free.
    QFuture<JobState> outcome() const { return m_outcome.future(); }
    void stop();

signals:
    void warned(const QString &text);

private:
    void handle(const Event &event);
    void submit(const QString &text);
    void afterTurn(const TurnResult &result);
    void afterCheck(const Result<CheckResult> &check);
    void conclude(JobState::Phase phase, const QString &reason);
    QFuture<Result<void>> store(JobState::Phase phase, const QString &reason);

    Setup m_setup;
    std::unique_ptr<SessionConnection> m_session;
    JobState m_state;
    FinalAnswer m_answer;
    QStringList m_deniedRules;
    QList<TeammateStatus> m_team;
    Promise<JobState> m_outcome;
    QThreadPool m_writer; ///< Its single thread keeps the writes in order.
    bool m_hasRetried = false;
    bool m_isStopped = false;
};

} // namespace systole
