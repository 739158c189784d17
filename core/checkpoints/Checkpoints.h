#pragma once

#include "core/checkpoints/ChangeRecorder.h"

#include <QFuture>
#include <QPromise>
#include <QThreadPool>

namespace systole {

/// Runs a ChangeRecorder on its own thread. Tasks run in the order in which they were queued, so a tool call
/// that writes waits for the preceding checkpoint, and other work does not have to wait.
class Checkpoints : public QObject
{
    Q_OBJECT

public:
    /// observed() is emitted only if `reportsObserved` is set. All signals are emitted on the checkpoint
    /// thread.
    Checkpoints(const ChangeRecorder::Paths &paths, bool reportsObserved);
    /// Cancels a checkpoint whose result is not needed, and waits for the remaining tasks.
    ~Checkpoints() override;

    /// Queues a member function of ChangeRecorder, or a function that takes a ChangeRecorder. Returns a
    /// future for the result.
    template <typename Work, typename... Arguments>
    auto run(const Work &work, const Arguments &...arguments)
    {
        // QtConcurrent::run() is not used, because waiting on its future can run the task ahead of the queue.
        using Value =
            std::decay_t<std::invoke_result_t<const Work &, ChangeRecorder &, const Arguments &...>>;
        const auto promise = std::make_shared<QPromise<Value>>();
        promise->start();
        m_queue.start([=, this] {
            if constexpr (std::is_void_v<Value>)
                std::invoke(work, m_recorder, arguments...);
            else
                promise->addResult(std::invoke(work, m_recorder, arguments...));
            promise->finish();
        });
        return promise->future();
    }

signals:
    /// Emitted with the changes that were detected while a command ran.
    void observed(const systole::ChangeSet &changes);
    /// Emitted when a scan finds that the draft has changed, or the user's changes are merged into it.
    void draftChanged();
    void warned(const QString &text);

private:
    std::stop_source m_stop;
    bool m_warned = false;
    ChangeRecorder m_recorder;
    QThreadPool m_queue;
};

} // namespace systole
