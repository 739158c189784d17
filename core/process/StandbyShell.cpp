#include "core/process/StandbyShell.h"

#include "core/base/Async.h"

using namespace std::chrono_literals;

namespace systole {

StandbyShell::StandbyShell(const QString &outputFolder)
    : m_outputFolder(outputFolder)
{
}

void StandbyShell::start(const QFuture<Result<ProcessSpec>> &bash, Clock &clock)
{
    dismiss();
    clock.after(500ms, this, [this, dismissal = m_dismissal.get_token()] {
        if (!dismissal.stop_requested())
            dismiss();
    });
    whenFinished(bash, this, m_dismissal.get_token(), [this](const Result<ProcessSpec> &spec) {
        // With that, bash runs a file before it has been given a command.
        if (!spec || spec->environment.contains(QStringLiteral("BASH_ENV")))
            return;
        m_bash = *spec;
        m_job = ShellJob::open(m_bash, m_outputFolder).value_or(nullptr);
    });
}

std::unique_ptr<ShellJob> StandbyShell::takeFor(const ProcessSpec &bash)
{
    auto job = m_job && !m_job->exitCode() && m_bash.startsLike(bash) ? std::move(m_job) : nullptr;
    dismiss();
    return job;
}

void StandbyShell::dismiss()
{
    std::exchange(m_dismissal, {}).request_stop();
    m_job.reset();
    m_bash = {};
}

} // namespace systole
