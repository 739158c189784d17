#pragma once

#include "core/process/ShellJob.h"
#include "core/protocol/BackgroundJob.h"

#include <QHash>

namespace systole {

/// A session's commands: the folder that carries over from one to the next, and the jobs in the background.
/// No job outlives it.
class Shell : public QObject
{
    Q_OBJECT

public:
    using FolderTest = std::function<bool(const QString &path)>;

    Shell(const QString &homeFolder, const QString &outputFolder, FolderTest exists);

    /// Where the next command starts.
    QString folder() const;
    void setFolder(const QString &folder) { m_folder = folder; }

    /// The job belongs to the shell, which deletes it once it has ended.
    Result<ShellJob *> start(const QString &command, const ProcessSpec &bash);

    /// Kills every job at once.
    void killAll();
    /// The same for one, which is gone then.
    void kill(ShellJob *job);
    bool runsAny() const;

    /// From now on the job's output goes to its file, and its end is news for `owner`: a subagent, or else
    /// the session.
    Result<void> moveToBackground(ShellJob *job, const QString &owner = {});
    /// Its jobs are the session's from now on.
    void disown(const QString &owner);
    ShellJob *backgroundJob(const QString &id) const { return m_background.value(id); }
    QStringList backgroundJobIds() const;
    QList<BackgroundJob> backgroundJobs() const;

    /// Ends a background job, which then is no news.
    void stop(ShellJob *job);
    /// Ends the job if it still runs, and has the model told who did.
    void stopForUser(const QString &id);

    /// For the model: the background jobs that have ended since the last call.
    QStringList takeReminders(const QString &owner = {}) { return m_reminders.take(owner); }

signals:
    void backgroundChanged();

private:
    void forget(ShellJob *job);
    void tell(ShellJob *job, const QString &fate);

    QString m_homeFolder;
    QString m_outputFolder;
    FolderTest m_exists;
    QString m_folder;

    QHash<QString, ShellJob *> m_background;
    QHash<QString, QString> m_owners; ///< By job.
    QHash<QString, QStringList> m_reminders; ///< By owner.
};

} // namespace systole
