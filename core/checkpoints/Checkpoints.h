#pragma once

#include "core/checkpoints/ChangeRecorder.h"

#include <QFuture>
#include <QPromise>
#include <QThreadPool>

namespace systole {

/// A ChangeRecorder on a thread of its own. Its work is done in the order in which it was asked for, so a
/// call that writes waits for the checkpoint before it, and nothing else has to.
class Checkpoints : public QObject
{
    Q_OBJECT

public:
    Checkpoints(const ChangeRecorder::Places &places, bool reportsObserved);
    /// Gives up a checkpoint that nothing waits for, and finishes the rest.
    ~Checkpoints() override;

    /// Queues a member function of ChangeRecorder, or a function that takes one.
    template <typename Work, typename... Arguments>
    auto run(const Work &work, const Arguments &...arguments)
    {
        // Whoever waited for a future of QtConcurrent::run() would do its work at once, out of turn.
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
    /// Changes that were seen while a command ran.
    void observed(const systole::ChangeSet &changes);
    void draftChanged();
    void warned(const QString &text);

private:
    std::stop_source m_stop;
    bool m_warned = false;
    ChangeRecorder m_recorder;
    QThreadPool m_queue;
};

} // namespace systole
