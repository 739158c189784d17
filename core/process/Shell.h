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
    Result<void> moveToBackground(ShellJob *job, const QString &owner = {});
    /// Transfers the jobs and pending reminders of `owner` to the session.
    void disown(const QString &owner);
    ShellJob *backgroundJob(const QString &id) const { return m_background.value(id); }
    QStringList backgroundJobIds() const;
    QList<BackgroundJob> backgroundJobs() const;

    /// Ends a background job without adding a reminder.
    void stop(ShellJob *job);
    /// Ends the job if it is still running, and adds a reminder that tells the model that the user stopped
    /// it.
    void stopForUser(const QString &id);

    /// Adds a reminder about a background job for the session's model.
    void remind(const QString &text) { m_reminders[QString()].append(text); }
    /// Returns reminders for the model about the background jobs that have ended since the last call.
    QStringList takeReminders(const QString &owner = {}) { return m_reminders.take(owner); }

signals:
    /// Emitted when a job joins or leaves backgroundJobs(), except in killAll().
    void backgroundChanged();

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
    QHash<QString, QStringList> m_reminders; ///< The pending reminders, by owner.
};

} // namespace systole
