#include "app/headless/JobCommand.h"

#include "app/environment/SignalWatcher.h"
#include "app/headless/Console.h"
#include "ui/desktop/Notifier.h"
#include "ui/desktop/SessionBus.h"
#include "ui/jobs/JobText.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int needsInputCode = 2;
constexpr int alreadyRunningCode = 3;

class JobCommand
{
    Q_DECLARE_TR_FUNCTIONS(JobCommand)
};

void printFields(QStringList fields)
{
    for (QString &field : fields)
        field = field.isEmpty() ? u"-"_s : safeForTerminal(field).simplified();
    printLine(fields.join(u'\t').toUtf8());
}

int reportFailure(const Error &error)
{
    printNote(error.message);
    return error.kind == ErrorKind::Conflict ? alreadyRunningCode : 1;
}

int printJobs(const JobCommandLine &command, const Result<QList<JobStatus>> &listed)
{
    if (!listed)
        return reportFailure(listed.error());
    QList<JobStatus> jobs = *listed;
    jobs.removeIf(
        [&command](const JobStatus &job) { return !command.name.isEmpty() && job.name != command.name; });
    if (jobs.isEmpty())
        printNote(command.name.isEmpty()
                      ? JobCommand::tr("There are no jobs. Write one as .systole/jobs/NAME.md.")
                      : JobCommand::tr("There is no job “%1”.").arg(command.name));
    for (const JobStatus &job : std::as_const(jobs)) {
        const JobState run = job.lastRun.value_or(JobState());
        if (command.verb == JobCommandLine::Verb::List)
            printFields({job.name, job.title, JobText::schedule(job), job.problem});
        else
            printFields({job.name, job.lastRun ? jobPhaseNames.name(run.phase) : u"never_run"_s,
                         run.sessionId, run.reason, job.stateFile});
    }
    return jobs.isEmpty() && !command.name.isEmpty() ? 1 : 0;
}

QFuture<int> runToItsEnd(const JobCommandLine &command, SystemBackend &backend)
{
    auto *bus = new SessionBus;
    bus->setParent(&backend);
    auto *signalWatcher = new SignalWatcher;
    signalWatcher->setParent(&backend);
    const QString root = QDir::current().canonicalPath();
    QObject::connect(signalWatcher, &SignalWatcher::received, &backend,
                     [&backend, root, name = command.name] { backend.stopJob(root, name); });
    QObject::connect(&backend, &SystemBackend::jobWarned, &backend, printNote);
    return mapFuture(
        backend.runJob(root, command.name, command.arguments), &backend,
        [&backend, bus, root, name = command.name](const Result<JobState> &state) {
            const bool notifies =
                settingsIn({}, backend.options().locations, {}).value_or(Settings()).window.notifications;
            if (notifies && (state || state.error().kind != ErrorKind::Conflict))
                Notifier(*bus).notifyAtExit(u"%1 · %2"_s.arg(name, QDir(root).dirName()),
                                            state ? JobText::outcome(*state) : state.error().message);
            if (!state)
                return reportFailure(state.error());
            printFields({name, jobPhaseNames.name(state->phase), state->sessionId, state->reason});
            if (state->files > 0)
                printNote(JobCommand::tr("A draft of %n file(s) waits. Review it with: systole --resume %1",
                                         nullptr, state->files)
                              .arg(state->sessionId));
            return state->phase == JobState::Phase::Done      ? 0
                : state->phase == JobState::Phase::NeedsInput ? needsInputCode
                                                              : 1;
        });
}

} // namespace

QFuture<int> runJobCommand(const JobCommandLine &command, SystemBackend &backend)
{
    using enum JobCommandLine::Verb;
    if (command.verb == Run)
        return runToItsEnd(command, backend);
    if (command.verb == List || command.verb == Status)
        return mapFuture(backend.listJobs(u"."_s), &backend, std::bind_front(printJobs, command));
    return mapFuture(
        backend.scheduleJob(u"."_s, command.name, command.verb == Schedule), &backend,
        [](const Result<QString> &message) {
            return !message ? reportFailure(message.error()) : printLine(message->toUtf8()) ? 0 : 1;
        });
}

} // namespace systole
