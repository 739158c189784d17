#pragma once

#include "core/protocol/Event.h"

#include <QTimer>

namespace systole {

/// Joins text deltas, so that a fast stream reaches the window about once a frame. The order of events stays.
class DeltaCoalescer : public QObject
{
    Q_OBJECT

public:
    explicit DeltaCoalescer(QObject *parent = nullptr);

    void add(const Event &event);

signals:
    void released(const systole::Event &event);

private:
    void flush();

    std::optional<Event> m_held;
    QTimer m_frame;
};

} // namespace systole
