#include "core/tools/TaskOutputTool.h"

#include "core/base/Async.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int defaultWaitMs = 120'000;

ToolOutput stateOfJob(const QString &id, const SideEffectContext &context)
{
    const auto withOutput = [&context](const QString &state, const QString &output) {
        return ToolOutput{.text = context.readsAreWatched ? state : state + u'\n' + output};
    };
    if (ShellJob *job = context.shell.backgroundJob(id))
        return withOutput(
            u"%1 is still running. Its output so far is in %2"_s.arg(id, job->output().filePath()),
            job->output().excerptOfSuccess());
    if (const auto report = context.shell.takeReport(id, context.agentId))
        return withOutput(report->text, report->output);
    const QStringList running = context.shell.backgroundJobIds();
    return ToolOutput::failure(
        u"There is no job %1. Running jobs: %2. A subagent's report comes by itself."_s.arg(
            id, running.isEmpty() ? u"none"_s : running.join(u", ")));
}

QFuture<ToolOutput> waitForJob(const QString &id, Milliseconds timeout, const SideEffectContext &context)
{
    if (!context.shell.backgroundJob(id) || timeout.count() == 0)
        return readyFuture(stateOfJob(id, context));

    const Promise<bool> over;
    auto *wait = new QObject(context.owner);
    QObject::connect(&context.shell, &Shell::backgroundChanged, wait, [over, id, &shell = context.shell] {
        if (!shell.backgroundJob(id))
            over.resolve(true);
    });
    context.clock.after(timeout, wait, [over] { over.resolve(true); });
    const auto onStop = std::make_shared<std::stop_callback<std::function<void()>>>(
        context.stop, [over] { over.resolve(true); });
    return mapFuture(over.future(), wait, [id, context, wait, onStop](bool) {
        wait->deleteLater();
        return context.stop.stop_requested()
            ? ToolOutput{{ToolOutcome::Cancelled}, u"The user stopped the wait."_s}
            : stateOfJob(id, context);
    });
}

} // namespace

TaskOutputTool::TaskOutputTool()
    : BuiltInTool(u"TaskOutput"_s, ToolKind::Other)
{
}

Result<Invocation> TaskOutputTool::prepare(const QJsonObject &input) const
{
    const QString id = input[u"task_id"].toString();
    const Milliseconds timeout(input[u"block"].toBool(true) ? input[u"timeout"].toInt(defaultWaitMs) : 0);
    return Invocation{.subject = id, .work = SideEffectWork{std::bind_front(waitForJob, id, timeout)}};
}

} // namespace systole
