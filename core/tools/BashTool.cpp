#include "core/tools/BashTool.h"

#include "core/base/Async.h"
#include "core/base/Text.h"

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

QString backgroundNote(Shell &shell, ShellJob *job)
{
    const auto kept = shell.moveToBackground(job);
    const QString output = kept ? u"Read %1 for its output"_s.arg(job->output().filePath())
                                : u"Its output cannot be saved (%1)"_s.arg(kept.error().message);
    return u"background job %1. %2; TaskStop ends it."_s.arg(job->id(), output);
}

/// Sees a job through to the call's result.
class Foreground : public QObject
{
public:
    Foreground(ShellJob *job, const Command &command, const ActContext &context)
        : QObject(context.owner)
        , m_job(job)
        , m_shell(context.shell)
        , m_startFolder(context.shell.folder())
        , m_onStop(context.stop, [this] { end(ToolOutcome::Cancelled, u"Stopped by the user."_s, {}); })
    {
        connect(job, &ShellJob::outputGrew, this,
                [job, show = context.showOutput] { show(job->output().tail()); });
        connect(job, &ShellJob::shellExited, this, &Foreground::handleExit);
        connect(job, &ShellJob::ended, this, [this] {
            if (m_forcedEnd && m_job->hasSurvivors())
                m_forcedEnd->text += u" Some of its processes could not be killed, and still run."_s;
            if (m_forcedEnd)
                finish(*m_forcedEnd);
        });
        context.clock.after(command.timeout.value_or(foregroundTime), this,
                            [this, timeout = command.timeout] { handleTimeout(timeout); });
    }

    QFuture<ToolOutput> future() const { return m_promise.future(); }

private:
    void handleTimeout(std::optional<Milliseconds> named)
    {
        if (named) {
            end(ToolOutcome::Failed,
                u"Timed out after %1 ms; the command and its children were ended."_s.arg(named->count()),
                BashTool::tr("timed out"));
        } else if (m_job && !m_forcedEnd) {
            finish(
                {{.summary = BashTool::tr("moved to the background")},
                 u"Still running after two minutes, so it goes on as "_s + backgroundNote(m_shell, m_job)});
        }
    }

    /// The result waits until the whole tree is gone.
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
        if (const QString folder = m_job->finalFolder(); !folder.isEmpty() && folder != m_startFolder) {
            m_shell.setFolder(folder);
            notes.append(u"The working directory is now %1"_s.arg(folder));
        }
        if (!m_job->hasEnded())
            notes.append(u"It left processes running as "_s + backgroundNote(m_shell, m_job));
        finish({code == 0 ? CallReport() : CallReport{ToolOutcome::Failed, BashTool::tr("exit %1").arg(code)},
                notes.join(u'\n')},
               code == 1);
    }

    /// `output` holds the notes that follow the command's own output.
    void finish(ToolOutput output, bool mayBeAnAnswer = false)
    {
        ShellJob *job = std::exchange(m_job, nullptr);
        job->disconnect(this);
        QString text = job->output().excerpt();
        if (!text.isEmpty() && !text.endsWith(u'\n') && !output.text.isEmpty())
            text += u'\n';
        output.text = isBlank(text) && output.text.isEmpty() ? u"(no output)"_s : text + output.text;
        if (!mayBeAnAnswer) {
            deliver(output);
            return;
        }
        whenFinished(parseShell(job->command(), this), this, [this, output](const ShellScript &script) {
            deliver(script.exitOneIsAnAnswer ? ToolOutput{{.summary = output.report.summary}, output.text}
                                             : output);
        });
    }

    void deliver(const ToolOutput &output)
    {
        m_promise.fulfil(output);
        deleteLater();
    }

    QPointer<ShellJob> m_job; ///< Null once the result is known.
    Shell &m_shell;
    QString m_startFolder;
    std::optional<ToolOutput> m_forcedEnd;
    Promise<ToolOutput> m_promise;
    std::stop_callback<std::function<void()>> m_onStop;
};

QFuture<ToolOutput> run(const Command &command, const ActContext &context)
{
    const auto job = context.shell.start(command.text,
                                         context.workspace.process(u"bash"_s, context.shell.bashArguments()));
    if (!job)
        return readyFuture(ToolOutput::failure(job.error()));
    if (!command.inBackground)
        return (new Foreground(*job, command, context))->future();

    if (command.timeout)
        context.clock.after(*command.timeout, *job, [job = *job] { job->terminate(); });
    return readyFuture(ToolOutput{{.summary = BashTool::tr("in the background")},
                                  u"Started as "_s + backgroundNote(context.shell, *job)});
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
    return Invocation{.subject = command.text,
                      .purpose = input[u"description"].toString(),
                      .action = Action::Kind::Command,
                      .command = command.text,
                      .work = Act{[command](const ActContext &context) { return run(command, context); }}};
}

} // namespace systole
