#include "ui/jobs/JobPresenter.h"

#include "ui/jobs/JobDialog.h"
#include "ui/jobs/JobText.h"
#include "ui/jobs/JobTree.h"
#include "ui/widgets/QuickPick.h"

namespace systole {

JobPresenter::JobPresenter(Hosts &hosts, JobTree &tree)
    : m_hosts(hosts)
    , m_tree(tree)
{
    m_polling.setSingleShot(true);
    m_polling.setInterval(500);
    connect(&m_polling, &QTimer::timeout, this, &JobPresenter::refresh);
    connect(&tree, &JobTree::picked, this, &JobPresenter::openDialog);
}

void JobPresenter::setProject(const HostPath &project)
{
    if (std::exchange(m_project, project) == project)
        return;
    delete m_dialog;
    m_jobs.clear();
    m_tree.present({});
    refresh();
}

void JobPresenter::refresh()
{
    if (m_project.path.isEmpty())
        return;
    whenFinished(backend().listJobs(m_project.path), this,
                 [this, project = m_project](const Result<QList<JobStatus>> &jobs) {
                     if (project == m_project)
                         present(jobs.value_or(QList<JobStatus>()));
                 });
}

void JobPresenter::present(const QList<JobStatus> &jobs)
{
    const bool hadJobs = hasJobs();
    m_jobs = jobs;
    m_tree.present(jobs);
    const qsizetype knownBefore = m_knownSessions.size();
    for (const JobStatus &job : jobs) {
        const bool runsHere = m_running.contains({m_project.toString(), job.name});
        if (job.isRunning() || runsHere)
            m_polling.start();
        else if (job.lastRun)
            m_knownSessions.insert(job.lastRun->sessionId);
        if (m_dialog && m_dialog->jobName() == job.name)
            m_dialog->present(job, runsHere);
    }
    if (m_knownSessions.size() > knownBefore)
        emit sessionsAdded(m_project.host);
    if (hadJobs != hasJobs())
        emit changed();
}

bool JobPresenter::runsAny() const

{
    return std::ranges::any_of(m_running, [](const auto &run) { return hostOf(run.first).isEmpty(); });
}

void JobPresenter::pickJob()
{
    QList<QuickPick::Item> items;
    for (const JobStatus &job : std::as_const(m_jobs))
        items.append({job.name, job.title, job.name});
    connect(QuickPick::open(&m_tree, tr("Type a job's name"), items), &QuickPick::picked, this,
            &JobPresenter::openDialog);
}

void JobPresenter::openDialog(const QString &name)
{
    const auto job = std::ranges::find(std::as_const(m_jobs), name, &JobStatus::name);
    if (job == m_jobs.cend() || (m_dialog && m_dialog->isVisible()))
        return;
    m_dialog = new JobDialog(*job, m_tree.window());
    m_dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(m_dialog, &JobDialog::runRequested, this, std::bind_front(&JobPresenter::run, this, *job));
    connect(m_dialog, &JobDialog::stopRequested, this,
            [this, name] { backend().stopJob(m_project.path, name); });
    connect(m_dialog, &JobDialog::sessionRequested, this, &JobPresenter::sessionRequested);
    connect(m_dialog, &JobDialog::scheduleRequested, this, [this, name](bool isScheduled) {
        whenFinished(backend().scheduleJob(m_project.path, name, isScheduled), m_dialog,
                     [this, dialog = m_dialog](const Result<QString> &message) {
                         dialog->showMessage(message ? *message : message.error().message);
                         refresh();
                     });
    });
    m_dialog->open();
    refresh();
}

void JobPresenter::run(const JobStatus &job, const QStringList &arguments)
{
    m_running.insert({m_project.toString(), job.name});
    whenFinished(backend().runJob(m_project.path, job.name, arguments), this,
                 [this, job, project = m_project](const Result<JobState> &state) {
                     m_running.remove({project.toString(), job.name});
                     emit sessionsAdded(project.host);
                     if (state)
                         emit runEnded(state->sessionId, job.title, JobText::outcome(*state));
                     else if (m_dialog)
                         m_dialog->showMessage(state.error().message);
                     refresh();
                     emit changed();
                 });
    present(QList(m_jobs));
}

} // namespace systole
