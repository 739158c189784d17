#pragma once

#include "core/remote/Hosts.h"

#include <QPointer>
#include <QTimer>

namespace systole {

class JobDialog;
class JobTree;

/// Keeps the sidebar's jobs up to date for the project that is shown, and carries out the user's commands on
/// them.
class JobPresenter : public QObject
{
    Q_OBJECT

public:
    JobPresenter(Hosts &hosts, JobTree &tree);

    void setProject(const HostPath &project);
    /// Reads the jobs again. A timer or a script may have run one at any time.
    void refresh();
    bool hasJobs() const { return !m_jobs.isEmpty(); }
    /// Returns true if a job that was started here runs on this machine.
    bool runsAny() const;
    /// Lets the user pick a job by its name.
    void pickJob();

signals:
    void changed();
    /// Emitted when the jobs have drafts that they did not have before, and so perhaps new sessions.
    void sessionsAdded(const QString &host);
    void sessionRequested(const QString &id);
    /// Emitted when a run that was started here has ended.
    void runEnded(const QString &sessionId, const QString &title, const QString &text);

private:
    void present(const QList<JobStatus> &jobs);
    void openDialog(const QString &name);
    Backend &backend() const { return m_hosts.backendOf(m_project.host); }
    void run(const JobStatus &job, const QStringList &arguments);
    Hosts &m_hosts;
    JobTree &m_tree;
    HostPath m_project;
    QList<JobStatus> m_jobs;
    QSet<std::pair<QString, QString>> m_running; ///< The project and the name of each job that runs here.
    QSet<QString> m_knownSessions;
    QPointer<JobDialog> m_dialog;
    QTimer m_polling; ///< Runs only while a listed job does.
};

} // namespace systole
