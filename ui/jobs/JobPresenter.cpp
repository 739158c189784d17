#include "ui/jobs/JobPresenter.h"

#include "ui/jobs/JobDialog.h"
#include "ui/jobs/JobText.h"
#include "ui/jobs/JobTree.h"
#include "ui/widgets/QuickPick.h"

namespace systole {

JobPresenter::JobPresenter(Backend &backend, JobTree &tree)
    : m_backend(backend)
    , m_tree(tree)
{
    m_polling.setSingleShot(true);
    m_polling.setInterval(500);
    connect(&m_polling, &QTimer::timeout, this, &JobPresenter::refresh);
    connect(&tree, &JobTree::picked, this, &JobPresenter::openDialog);
}

void JobPresenter::setProject(const QString &root)
{
    if (std::exchange(m_root, root) == root)
        return;
    delete m_dialog;
    m_jobs.clear();
    m_tree.present({});
    refresh();
}

void JobPresenter::refresh()
{
    if (m_root.isEmpty())
        return;
    whenFinished(m_backend.listJobs(m_root), this,
                 [this, root = m_root](const Result<QList<JobStatus>> &jobs) {
                     if (root == m_root)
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
        const bool runsHere = m_running.contains({m_root, job.name});
        if (job.isRunning() || runsHere)
            m_polling.start();
        else if (job.lastRun)
            m_knownSessions.insert(job.lastRun->sessionId);
        if (m_dialog && m_dialog->jobName() == job.name)
            m_dialog->present(job, runsHere);
    }
    if (m_knownSessions.size() > knownBefore)
        emit sessionsAdded();
    if (hadJobs != hasJobs())
        emit changed();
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
    connect(m_dialog, &JobDialog::stopRequested, this, [this, name] { m_backend.stopJob(m_root, name); });
    connect(m_dialog, &JobDialog::sessionRequested, this, &JobPresenter::sessionRequested);
    connect(m_dialog, &JobDialog::scheduleRequested, this, [this, name](bool isScheduled) {
        whenFinished(m_backend.scheduleJob(m_root, name, isScheduled), m_dialog,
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
    m_running.insert({m_root, job.name});
    whenFinished(m_backend.runJob(m_root, job.name, arguments), this,
                 [this, job, root = m_root](const Result<JobState> &state) {
                     m_running.remove({root, job.name});
                     emit sessionsAdded();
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
