#pragma once

#include "core/protocol/Event.h"

#include <QTimer>

namespace systole {

/// Merges consecutive text deltas, so that a fast stream updates the window about once per frame. The order
/// of events is preserved.
class DeltaCoalescer : public QObject
{
    Q_OBJECT

public:
    explicit DeltaCoalescer(QObject *parent = nullptr);

    void add(const Event &event);

signals:
    /// Passes on the events that add() received, with consecutive deltas merged.
    void released(const systole::Event &event);

private:
    void flush();

    std::optional<Event> m_held;
    QTimer m_frame;
};

} // namespace systole
