#pragma once

#include "core/base/Async.h"
#include "core/base/Clock.h"
#include "core/process/Shell.h"

#include <QSet>

namespace systole {

/// Keeps a headless run from ending before the model has heard of its background jobs. A test run cannot be
/// told from a server for certain, so the wait is short, and the model then decides about a job that seems
/// busy.
class LastJobs : public QObject
{
    Q_OBJECT

public:
    static constexpr Milliseconds maxWait = std::chrono::seconds(10);

    LastJobs(Shell &shell, Clock &clock);

    /// Call this when the model has finished. The future is true if the Shell has a reminder for the model.
    /// Returns std::nullopt if there is nothing to wait for.
    std::optional<QFuture<bool>> wait();

signals:
    void warned(const QString &text);

private:
    void giveUpOn(const QStringList &ids);

    Shell &m_shell;
    Clock &m_clock;
    QSet<QString> m_printing;
    QSet<QString> m_givenUp;
};

} // namespace systole
