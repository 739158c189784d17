#pragma once

#include "core/checkpoints/ChangeRecorder.h"

#include <QThreadPool>
#include <QtConcurrentRun>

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
        return QtConcurrent::run(&m_queue, [=, this] { return std::invoke(work, m_recorder, arguments...); });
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
