#include "core/jobs/ProjectJobs.h"

#include "core/jobs/JobTimer.h"
#include "core/platform/Files.h"
#include "core/store/SessionStore.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString problemOf(const JobTemplate &job, const FolderTrust &trust)
{
    if (!job.problem.isEmpty())
        return u"%1: %2"_s.arg(job.path, job.problem);
    const auto isTrusted = [&trust](const Grant &grant) {
        return trust.state == FolderTrust::State::Trusted
            && std::ranges::count(trust.grants, grant.digest, &Grant::digest) > 0;
    };
    return std::ranges::all_of(job.grants(), isTrusted)
        ? QString()
        : ProjectJobs::tr("This job comes from the project, which you have not trusted as it is now. Trust "
                          "it in the window, or use --trust for one run.");
}

QStringList waitingDraftsOf(const std::optional<JobState> &state, const Locations &locations)
{
    QStringList ids = state ? state->earlierDrafts : QStringList();
    if (state && state->phase != JobState::Phase::Working)
        ids.prepend(state->sessionId);
    ids.removeIf([store = SessionStore(locations)](const QString &id) {
        return id.isEmpty() || !store.describe(id).hasDraft;
    });
    return ids;
}

} // namespace

ProjectJobs::ProjectJobs(const QString &folder, const Locations &locations,
                         const SettingsOverrides &overrides)
    : m_root(QFileInfo(folder).canonicalFilePath())
    , m_locations(locations)
    , m_overrides(overrides)
{
}

Result<QList<JobStatus>> ProjectJobs::list() const
{
    const QList<JobTemplate> jobs = JobTemplate::readAll(m_locations, m_root);
    const auto settings = std::ranges::all_of(jobs, &JobTemplate::isUsers)
        ? Settings()
        : settingsIn(m_root, m_locations, m_overrides);
    if (!settings)
        return fail(settings);
    QList<JobStatus> statuses;
    for (const JobTemplate &job : jobs)
        statuses.append(statusOf(job, settings->trust));
    return statuses;
}

Result<ProjectJobs::PreparedRun> ProjectJobs::prepareRun(const QString &name,
                                                         const QStringList &arguments) const
{
    const auto job = find(JobTemplate::readAll(m_locations, m_root), name);
    if (!job)
        return fail(job);
    const auto prompt = job->promptFor(arguments);
    if (!prompt && job->problem.isEmpty())
        return fail(prompt);
    const JobStateFile file(m_locations, m_root, name);
    const QStringList earlierDrafts = waitingDraftsOf(file.read(), m_locations);
    auto lock = file.lock();
    if (!lock)
        return fail(lock);
    const auto planned = plan(*job);
    if (!planned) {
        std::ignore = file.write({.phase = JobState::Phase::Failed,
                                  .reason = planned.error().message.simplified(),
                                  .updated = QDateTime::currentDateTime(),
                                  .earlierDrafts = earlierDrafts});
        return fail(ErrorKind::InvalidInput, planned.error().message);
    }
    if (makePrivateFolder(m_locations.sessionFolder(planned->id)))
        SessionStore(m_locations).setAutoTitle(planned->id, job->title.isEmpty() ? name : job->title);
    return PreparedRun{*planned,
                       {file, std::make_shared<FileDescriptor>(std::move(*lock)), *prompt, job->checkCommand,
                        earlierDrafts}};
}

Result<QString> ProjectJobs::setScheduled(const QString &name, bool isScheduled) const
{
    const JobTimer timer(m_locations, m_root, name);
    if (!isScheduled)
        return timer.remove();
    const auto job = find(JobTemplate::readAll(m_locations, m_root), name);
    // A scheduled run has none of this command line's options, and so no --trust.
    const auto settings = job ? settingsIn(m_root, m_locations, {}) : fail(job);
    if (!settings)
        return fail(settings);
    if (const QString problem = problemOf(*job, settings->trust); !problem.isEmpty())
        return fail(ErrorKind::InvalidInput, problem);
    if (!job->schedule || !job->promptFor({}))
        return fail(ErrorKind::InvalidInput,
                    tr("%1 needs a “schedule”, and a default for each argument.").arg(job->path));
    return timer.install(*job->schedule, QCoreApplication::applicationFilePath());
}

JobStatus ProjectJobs::statusOf(const JobTemplate &job, const FolderTrust &trust) const
{
    const JobStateFile file(m_locations, m_root, job.name);
    const std::optional<JobState> state = file.read();
    return {job.name,
            job.title.isEmpty() ? job.name : job.title,
            job.path,
            problemOf(job, trust),
            job.arguments,
            job.scheduleText,
            JobTimer(m_locations, m_root, job.name).isInstalled(),
            file.path(),
            state,
            waitingDraftsOf(state, m_locations)};
}

Result<JobTemplate> ProjectJobs::find(const QList<JobTemplate> &jobs, const QString &name) const
{
    const auto job = std::ranges::find(jobs, name, &JobTemplate::name);
    if (job == jobs.end())
        return fail(ErrorKind::NotFound,
                    tr("There is no job “%1” in %2/.systole/jobs or %3/jobs.")
                        .arg(name, m_root, m_locations.userConfig));
    return *job;
}

Result<SessionPlan> ProjectJobs::plan(const JobTemplate &job) const
{
    SettingsOverrides overrides = m_overrides;
    overrides.flags = job.flagsOver(overrides.flags);
    auto planned = planSession({.folder = m_root}, m_locations, overrides);
    if (const QString problem = planned ? problemOf(job, planned->project.settings.trust) : QString();
        !problem.isEmpty())
        return fail(ErrorKind::InvalidInput, problem);
    if (planned && planned->project.policy.mode != PermissionMode::Draft)
        return fail(ErrorKind::Unavailable,
                    tr("A job needs draft mode, but your administrator's settings choose another."));
    return planned;
}

} // namespace systole
