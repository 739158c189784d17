#include "core/tools/BashTool.h"

#include "core/base/Async.h"
#include "core/base/Text.h"
#include "core/permissions/EnvFiles.h"
#include "core/permissions/HostRules.h"
#include "core/process/GuardedRunner.h"
#include "core/tools/SandboxHint.h"

#include <QJsonArray>
#include <QPointer>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr Milliseconds foregroundTime = 2min;
constexpr Milliseconds maxForegroundTimeout = 10min;

struct Command {
    QString text;
    std::optional<Milliseconds> timeout;
    bool inBackground = false;
};

QString backgroundNote(const SideEffectContext &context, ShellJob *job, Shell::Ending ending)
{
    const auto kept = context.shell.moveToBackground(job, context.agentId, ending);
    const QString output = kept ? u"Its output goes to %1"_s.arg(job->output().filePath())
                                : u"Its output cannot be saved (%1)"_s.arg(kept.error().message);
    return u"background job %1. %2; TaskOutput waits for it, and TaskStop ends it."_s.arg(job->id(), output);
}

/// Runs one command and produces the result of its tool call. The object deletes itself afterwards.
class Run : public QObject
{
public:
    Run(const Command &command, const SideEffectContext &context)
        : QObject(context.owner)
        , m_command(command)
        , m_context(context)
        , m_onStop(context.stop, [this] { handleStop(); })
    {
        whenFinished(context.runner.prepare(context.action, context.trial), this, context.stop,
                     [this](const Result<Launch> &launch) { start(launch); });
    }

    QFuture<ToolOutput> future() const { return m_promise.future(); }

private:
    void start(const Result<Launch> &launch)
    {
        if (launch && !launch->checkpointProblem.isEmpty() && m_context.action.checkpointProblem.isEmpty()) {
            deliver({.checkpointProblem = launch->checkpointProblem});
            return;
        }
        const auto job = launch ? m_context.runner.start(m_command.text, *launch) : fail(launch);
        if (!job) {
            deliver(ToolOutput::failure(job.error()));
            return;
        }
        m_launch = *launch;
        m_job = *job;
        if (m_command.inBackground)
            leaveInBackground();
        else
            follow();
    }

    void leaveInBackground()
    {
        if (m_command.timeout)
            m_context.clock.after(*m_command.timeout, m_job, [job = m_job.data()] { job->terminate(); });
        using enum Shell::Ending;
        const Shell::Ending ending = m_context.action.forwardedPort != 0 ? NotExpected
            : m_command.timeout                                          ? Expected
                                                                         : Unknown;
        finish({{.summary = BashTool::tr("in the background")},
                u"Started as "_s + backgroundNote(m_context, m_job, ending)});
    }

    void follow()
    {
        connect(m_job, &ShellJob::outputGrew, this, [this] { m_context.showOutput(m_job->output().tail()); });
        connect(m_job, &ShellJob::shellExited, this, &Run::handleExit);
        connect(m_job, &ShellJob::ended, this, [this] {
            if (m_forcedEnd && m_job->hasSurvivors())
                m_forcedEnd->text += u" Some of its processes could not be killed, and still run."_s;
            if (m_forcedEnd)
                finish(*m_forcedEnd);
        });
        m_context.clock.after(m_command.timeout.value_or(foregroundTime), this,
                              [this] { handleTimeout(m_command.timeout); });
    }

    void handleStop()
    {
        if (m_job)
            end(ToolOutcome::Cancelled, u"Stopped by the user."_s, {});
        else
            deliver(ToolOutput::notRun());
    }

    void handleTimeout(std::optional<Milliseconds> named)
    {
        if (named) {
            end(ToolOutcome::Failed,
                u"Timed out after %1 ms; the command and its children were ended."_s.arg(named->count()),
                BashTool::tr("timed out"));
        } else if (m_job && !m_forcedEnd) {
            finish({{.summary = BashTool::tr("moved to the background")},
                    u"Still running after two minutes, so it goes on as "_s
                        + backgroundNote(m_context, m_job, Shell::Ending::Expected)});
        }
    }

    /// Terminates the command. The result is delivered only once the whole process tree has ended.
    void end(ToolOutcome outcome, const QString &note, const QString &summary)
    {
        if (!m_job || m_forcedEnd)
            return;
        m_forcedEnd = ToolOutput{{outcome, summary}, note};
        m_job->terminate();
    }

    void handleExit()
    {
        if (m_forcedEnd)
            return;
        const int code = *m_job->exitCode();
        QStringList notes;
        if (code != 0)
            notes.append(u"Exit code %1."_s.arg(code));
        if (const QString folder = m_job->finalFolder();
            !folder.isEmpty() && folder != m_launch.bash.workingFolder)
            notes.append(changeFolder(folder));
        if (m_context.sharesWorkingDirectory)
            m_context.shell.variables().record(m_job->changedVariables(), m_launch.trust);
        notes +=
            sandboxHints({m_job->output().excerpt(), code, m_launch, m_context.action, m_context.policy});
        // What a trial's command leaves running could change the files after they have been reviewed.
        const bool endsLeftovers = m_launch.trial && !m_job->hasEnded();
        if (!m_job->hasEnded())
            notes.append(
                endsLeftovers
                    ? u"The processes that it left running were ended. For a server, use run_in_background."_s
                    : u"It left processes running as "_s
                        + backgroundNote(m_context, m_job, Shell::Ending::NotExpected));
        notes.removeAll(QString());

        const bool failed = code != 0 && (code != 1 || !m_context.action.command.exitOneMeansNo);
        const ToolOutput output{{failed ? ToolOutcome::Failed : ToolOutcome::Succeeded,
                                 code == 0 ? QString() : BashTool::tr("exit %1").arg(code)},
                                notes.join(u'\n')};
        if (endsLeftovers) {
            m_forcedEnd = output;
            m_job->endLeftovers();
        } else {
            finish(output);
        }
    }

    QString changeFolder(const QString &folder) const
    {
        if (!m_context.sharesWorkingDirectory)
            return {};
        const QString next = m_context.runner.folderAfter(m_launch, folder);
        if (next.isEmpty())
            return u"The working directory stays %1, since the sandbox cannot see %2"_s.arg(
                m_launch.bash.workingFolder, folder);
        m_context.shell.setFolder(next);
        return u"The working directory is now %1"_s.arg(next);
    }

    /// Delivers the command's output, followed by the notes in `output.text`.
    void finish(ToolOutput output)
    {
        ShellJob *job = std::exchange(m_job, nullptr);
        job->disconnect(this);
        for (const QString &note : m_context.runner.conclude(job, m_launch))
            output.text += (output.text.isEmpty() ? QString() : u"\n"_s) + note;

        // The output of a command that only reads, such as `git diff`, is what the model has asked for.
        const bool isLogOfSuccess = job->exitCode() == 0 && m_launch.writes;
        QString text = isLogOfSuccess ? job->output().excerptOfSuccess() : job->output().excerpt();
        if (!text.isEmpty() && !text.endsWith(u'\n') && !output.text.isEmpty())
            text += u'\n';
        output.text = isBlank(text) && output.text.isEmpty() ? u"(no output)"_s : text + output.text;
        output.report.outputId = job->outputId();
        output.trial = m_launch.trial;
        output.trialJob = m_launch.trial ? job : nullptr;
        deliver(output);
    }

    void deliver(const ToolOutput &output)
    {
        m_promise.resolve(output);
        deleteLater();
    }

    Command m_command;
    SideEffectContext m_context;
    Launch m_launch;
    QPointer<ShellJob> m_job; ///< Null before the command starts and once the result is known.
    std::optional<ToolOutput> m_forcedEnd;
    Promise<ToolOutput> m_promise;
    std::stop_callback<std::function<void()>> m_onStop;
};

Result<QStringList> hostsAskedIn(const QJsonObject &input)
{
    QStringList hosts;
    for (const QJsonValue entry : input[u"allowed_domains"].toArray()) {
        const auto host = parseHostEntry(entry.toString());
        if (!host)
            return fail(host);
        hosts.append(*host);
    }
    hosts.removeDuplicates();
    return hosts;
}

} // namespace

BashTool::BashTool()
    : BuiltInTool(u"Bash"_s, ToolKind::Command)
{
}

Result<Invocation> BashTool::prepare(const QJsonObject &input) const
{
    Command command{.text = input[u"command"].toString(),
                    .inBackground = input[u"run_in_background"].toBool()};
    if (input[u"timeout"].isDouble())
        command.timeout = Milliseconds(input[u"timeout"].toInteger());
    if (isBlank(command.text) || command.text.contains(QChar::Null))
        return fail(ErrorKind::InvalidInput, u"The command is blank, or holds a NUL character."_s);
    if (!command.inBackground && command.timeout > maxForegroundTimeout)
        return fail(ErrorKind::InvalidInput,
                    u"`timeout` can be at most %1, unless run_in_background is set."_s.arg(
                        maxForegroundTimeout.count()));
    const bool leavesSandbox = input[u"dangerouslyDisableSandbox"].toBool();
    const auto hosts = leavesSandbox ? QStringList() : hostsAskedIn(input);
    if (!hosts)
        return fail(hosts);
    const int port = leavesSandbox ? 0 : input[u"forward_port"].toInt();
    return Invocation{.subject = command.text,
                      .purpose = input[u"description"].toString(),
                      .action = Action::Kind::Command,
                      .command = command.text,
                      .confinement = leavesSandbox        ? Confinement::Outside
                          : hosts->isEmpty() && port == 0 ? Confinement::Sandbox
                                                          : Confinement::Network,
                      .mayRunOnTrial = !command.inBackground && !input[u"no_trial"].toBool(),
                      .wantedPaths = input[u"read_paths"].toVariant().toStringList(),
                      .hosts = *hosts,
                      .forwardedPort = port,
                      .wantsSecrets = input[u"with_secrets"].toBool(),
                      .work = SideEffectWork{[command](const SideEffectContext &context) {
                          return (new Run(command, context))->future();
                      }}};
}

} // namespace systole
