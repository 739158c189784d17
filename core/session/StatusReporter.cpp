#include "core/session/StatusReporter.h"

#include "core/context/ContextUse.h"
#include "core/git/GitState.h"
#include "core/store/Replay.h"

#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

StatusReporter::StatusReporter(const Parts &parts)
    : m_parts(parts)
{
    connect(&parts.tools.shell, &Shell::backgroundChanged, this, &StatusReporter::reportJobs);
    connect(&parts.subagents, &Subagents::backgroundChanged, this, &StatusReporter::reportJobs);
    if (parts.interactive)
        connect(&parts.tools.shell, &Shell::outputGrew, this,
                [this](const QString &id) { emit eventEmitted(OutputGrew{id}); });
    connect(&parts.model, &SessionModel::changed, this, &StatusReporter::reportModel);
}

void StatusReporter::reportJobs()
{
    QList<BackgroundJob> jobs = m_parts.tools.shell.backgroundJobs();
    for (BackgroundJob &job : jobs)
        job.port = m_parts.tools.runner.forwardedPort(job.id);
    emit eventEmitted(JobsChanged{jobs + m_parts.subagents.backgroundJobs()});
}

void StatusReporter::reportModel()
{
    emit eventEmitted(m_parts.model.state());
    if (m_parts.transcript.projection().lastResponseTime())
        emit eventEmitted(measureContext(m_parts.transcript.projection(), m_parts.model.current()));
}

/// Does nothing in a headless run, which tests the sandbox only when a command needs it.
void StatusReporter::reportSandbox()
{
    if (!m_parts.interactive)
        return;
    if (!m_parts.tools.policy.sandbox.enabled) {
        emit eventEmitted(SandboxChecked{false});
        return;
    }
    whenFinished(QtConcurrent::run(&m_parts.tools.pool, &SessionSandbox::check, &m_parts.tools.sandbox), this,
                 [this](const Result<void> &works) {
                     emit eventEmitted(SandboxChecked{true, works ? QString() : works.error().message});
                 });
}

void StatusReporter::reportHistory(const QStringList &pendingCallIds)
{
    Transcript &transcript = m_parts.transcript;
    if (m_parts.interactive)
        emit eventEmitted(HistoryLoaded{std::make_shared<const QList<Event>>(
            replay(transcript.restored(transcript.records()), m_parts.tools.registry, m_parts.tools.workspace,
                   pendingCallIds))});
    QStringList damaged;
    for (const int line : transcript.noteDamage())
        damaged.append(QString::number(line));
    if (!damaged.isEmpty())
        emit eventEmitted(
            Warning{tr("Damaged lines were left out of %1: %2. The rest of the session is whole.")
                        .arg(transcript.path(), damaged.mid(0, 20).join(u", "))});
    emit eventEmitted(UsageChanged{transcript.usageTotals()});
    emit eventEmitted(measureContext(transcript.projection(), m_parts.model.current()));
}

void StatusReporter::reportPastChanges()
{
    if (!m_parts.interactive)
        return;
    whenFinished(m_parts.tools.checkpoints.run(&ChangeRecorder::recentChanges), this,
                 [this](const QList<ChangeRecorder::PastChange> &recentChanges) {
                     for (const auto &[change, observed] : recentChanges)
                         emit changesApplied({{change}, observed, true});
                 });
}

void StatusReporter::reportBranch()
{
    if (!m_parts.interactive)
        return;
    whenFinished(QtConcurrent::run(&m_parts.tools.pool, readGitState, m_parts.tools.workspace.root()), this,
                 [this](const Result<GitState> &git) {
                     if (git)
                         watchBranch(git->repository);
                     emit eventEmitted(BranchChanged{git ? std::optional(git->branch) : std::nullopt});
                 });
}

/// Git replaces these files when it switches the branch, which ends their watches, so each report renews
/// them.
void StatusReporter::watchBranch(const GitRepository &repository)
{
    if (!m_headWatcher) {
        m_headWatcher = new QFileSystemWatcher(this);
        connect(m_headWatcher, &QFileSystemWatcher::fileChanged, this, &StatusReporter::reportBranch);
    }
    for (const QString &name : {u"/HEAD"_s, u"/reftable/tables.list"_s}) {
        if (const QString path = repository.gitFolder() + name; QFileInfo::exists(path))
            m_headWatcher->addPath(path);
    }
}

} // namespace systole
