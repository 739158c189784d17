#pragma once

#include "core/base/Clock.h"
#include "core/process/ShellJob.h"

#include <QFuture>

#include <stop_token>

namespace systole {

/// A shell that is started on a guess, while its command is still being judged. It is given nothing to run
/// unless the guess proves right, and is killed after a moment, since what a sandbox hides is settled as it
/// starts.
class StandbyShell : public QObject
{
    Q_OBJECT

public:
    explicit StandbyShell(const QString &outputFolder);

    /// In place of any other.
    void start(const QFuture<Result<ProcessSpec>> &bash, Clock &clock);
    /// Null if none has been started, or it is gone again.
    const ShellJob *job() const { return m_job.get(); }
    /// Null unless it waits, and was started just as `bash` would be. Either way none stands by afterwards.
    std::unique_ptr<ShellJob> takeFor(const ProcessSpec &bash);
    void dismiss();

private:
    QString m_outputFolder;
    std::stop_source m_dismissal;
    ProcessSpec m_bash;
    std::unique_ptr<ShellJob> m_job;
};

} // namespace systole
