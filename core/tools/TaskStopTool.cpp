#include "core/tools/TaskStopTool.h"

#include "core/base/Async.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QFuture<ToolOutput> stop(const QString &id, SubagentRunner *subagents, TeamService *team,
                         const SideEffectContext &context)
{
    if ((subagents && subagents->stopInBackground(id))
        || (team && context.agentId.isEmpty() && team->stopTeammate(id)))
        return readyFuture(ToolOutput{.text = u"Stopped %1."_s.arg(id)});
    ShellJob *job = context.shell.backgroundJob(id);
    if (!job) {
        const QStringList running = context.shell.backgroundJobIds();
        return readyFuture(ToolOutput::failure(u"No job %1 is running. Running jobs: %2."_s.arg(
            id, running.isEmpty() ? u"none"_s : running.join(u", "))));
    }

    // The next call may need the job's port or lock, so the result waits until the job has ended.
    const Promise<ToolOutput> promise;
    QObject::connect(job, &ShellJob::ended, context.owner, [promise, job] {
        promise.resolve(
            job->hasSurvivors()
                ? ToolOutput::failure(
                      u"Some processes of %1 could not be killed, and still run."_s.arg(job->id()))
                : ToolOutput{
                      .text = u"Stopped %1. Its output is in %2"_s.arg(job->id(), job->output().filePath())});
    });
    context.shell.stop(job);
    return promise.future();
}

} // namespace

TaskStopTool::TaskStopTool(SubagentRunner *subagents, TeamService *team)
    : BuiltInTool(u"TaskStop"_s, ToolKind::Other)
    , m_subagents(subagents)
    , m_team(team)
{
}

Result<Invocation> TaskStopTool::prepare(const QJsonObject &input) const
{
    const QString id = input[u"task_id"].toString();
    return Invocation{.subject = id, .work = SideEffectWork{std::bind_front(stop, id, m_subagents, m_team)}};
}

} // namespace systole
