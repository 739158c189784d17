#include "core/process/LastJobs.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {

LastJobs::LastJobs(Shell &shell, Clock &clock)
    : m_shell(shell)
    , m_clock(clock)
{
}

std::optional<QFuture<bool>> LastJobs::wait()
{
    if (m_shell.hasReminders())
        return readyFuture(true);
    QStringList awaited = m_shell.backgroundJobIds();
    awaited.removeIf([this](const QString &id) {
        return m_shell.endingOf(id) == Shell::Ending::NotExpected || m_givenUp.contains(id);
    });
    if (awaited.isEmpty())
        return std::nullopt;

    const Promise<bool> over;
    auto *waiting = new QObject(this);
    connect(&m_shell, &Shell::backgroundChanged, waiting, [over] { over.resolve(true); });
    m_clock.after(maxWait, waiting, [over] { over.resolve(true); });
    // A server prints a few lines as it starts, so only later output shows that a job is busy.
    m_clock.after(maxWait / 2, waiting, [this, waiting] {
        for (const QString &id : m_shell.backgroundJobIds())
            connect(m_shell.backgroundJob(id), &ShellJob::outputGrew, waiting,
                    [this, id] { m_printing.insert(id); });
    });
    return mapFuture(over.future(), waiting, [this, waiting, awaited](bool) {
        waiting->deleteLater();
        if (!m_shell.hasReminders())
            giveUpOn(awaited);
        return m_shell.hasReminders();
    });
}

void LastJobs::giveUpOn(const QStringList &ids)
{
    for (const QString &id : ids) {
        const ShellJob *job = m_shell.backgroundJob(id);
        if (!job)
            continue;
        m_givenUp.insert(id);
        const QString command = abridged(job->command().simplified(), 80);
        if (m_printing.contains(id) || m_shell.endingOf(id) == Shell::Ending::Expected)
            m_shell.remind(
                u"Background job %1 (%2) is still running, and will be killed when you finish. If its result "
                "matters, wait for it with TaskOutput. Otherwise give your final answer again."_s.arg(
                    id, command));
        else
            emit warned(tr("The background job “%1” has not finished, and ends with this run.").arg(command));
    }
}

} // namespace systole
