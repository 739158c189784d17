#pragma once

#include "core/process/ShellJob.h"
#include "core/process/Trial.h"
#include "core/protocol/BackgroundJob.h"

#include <QHash>

namespace systole {

/// Runs a session's commands, and keeps the working folder between commands and the background jobs. No job
/// outlives the Shell.
class Shell : public QObject
{
    Q_OBJECT

public:
    using FolderTest = std::function<bool(const QString &path)>;

    /// What is known about whether a background job ends by itself.
    enum class Ending {
        Expected, ///< The job has a timeout, or was started in the foreground.
        Unknown,
        NotExpected ///< The job serves a port, or is what a command left running.
    };
    enum class JobOutput { Named, Quoted };

    /// A message for the model about a background job.
    struct Report {
        QString jobId;
        QString text;
        QString output;
    };

    /// Commands start in `homeFolder` at first, and whenever the working folder fails the `exists` test.
    /// `homeFolder` is the project's folder, not the user's home. `outputFolder` receives the jobs' output.
    Shell(const QString &homeFolder, const QString &outputFolder, FolderTest exists);

    /// Returns the folder in which the next command starts.
    /// A folder that exists only on `trial` counts too.
    QString folder(const TrialPtr &trial = {}) const;
    ShellVariables &variables() { return m_variables; }
    void setFolder(const QString &folder) { m_folder = folder; }

    /// Starts `command`. The Shell owns the job and deletes it once it has ended.
    Result<ShellJob *> start(const QString &command, const ProcessSpec &bash, const ShellJob::Setup &setup);

    /// Kills every job at once.
    void killAll();
    /// Kills `job` at once and deletes it.
    void kill(ShellJob *job);
    bool runsAny() const;

    /// Sends the job's output to its file, and arranges a reminder for `owner` when the job ends. `owner`
    /// identifies a subagent, or is empty for the session. If the file cannot be written, this returns an
    /// error, but the job is still moved.
    Result<void> moveToBackground(ShellJob *job, const QString &owner, Ending ending);
    /// Transfers the jobs and pending reminders of `owner` to the session.
    void disown(const QString &owner);
    ShellJob *backgroundJob(const QString &id) const { return m_background.value(id); }
    Ending endingOf(const QString &id) const { return m_endings.value(id); }
    QStringList backgroundJobIds() const;
    QList<BackgroundJob> backgroundJobs() const;

    /// Ends a background job without adding a reminder.
    void stop(ShellJob *job);
    /// Ends the job if it is still running, and adds a reminder that tells the model that the user stopped
    /// it.
    void stopForUser(const QString &id);

    /// Adds a reminder about a background job for the session's model.
    void remind(const QString &text) { m_reminders[QString()].append({.text = text}); }
    bool hasReminders() const { return !m_reminders.value({}).isEmpty(); }
    /// Returns reminders for the model about the background jobs that have ended since the last call.
    QStringList takeReminders(const QString &owner = {}, JobOutput output = JobOutput::Named);
    /// Returns how a background job has ended, and withdraws the reminder that would tell `owner` the same.
    std::optional<Report> takeReport(const QString &id, const QString &owner);

signals:
    /// Emitted when a job joins or leaves backgroundJobs(), except in killAll().
    void backgroundChanged();
    /// Emitted when a background job has written to its file, and when the job ends.
    void outputGrew(const QString &id);

private:
    void forget(ShellJob *job);
    void addReminder(ShellJob *job, const QString &outcome);

    QString m_homeFolder;
    QString m_outputFolder;
    FolderTest m_exists;
    QString m_folder;
    ShellVariables m_variables;

    QHash<QString, ShellJob *> m_background;
    QHash<QString, QString> m_owners; ///< The owner of each job, by job id.
    QHash<QString, Ending> m_endings; ///< By job id.
    QHash<QString, Report> m_reports; ///< How each background job has ended, by job id.
    QHash<QString, QList<Report>> m_reminders; ///< The pending reminders, by owner.
};

} // namespace systole
