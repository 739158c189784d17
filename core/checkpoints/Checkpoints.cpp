#include "core/checkpoints/Checkpoints.h"

namespace systole {

Checkpoints::Checkpoints(const ChangeRecorder::Paths &paths, bool reportsObserved)
    : m_recorder(paths,
                 {reportsObserved ? [this](const ChangeSet &changes) { emit observed(changes); }
                                  : std::function<void(const ChangeSet &)>(),
                  [this](const Error &error) {
                      if (!std::exchange(m_warned, true))
                          emit warned(
                              tr("A checkpoint could not be stored, so not every change can be rewound. %1")
                                  .arg(error.message));
                  },
                  [this] { emit draftChanged(); }, [this](const QString &text) { emit warned(text); }},
                 m_stop.get_token())
{
    m_queue.setMaxThreadCount(1);
}

Checkpoints::~Checkpoints()
{
    m_stop.request_stop();
    m_queue.waitForDone();
}

} // namespace systole
