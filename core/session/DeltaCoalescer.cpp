#include "core/session/DeltaCoalescer.h"

using namespace std::chrono_literals;

namespace systole {

DeltaCoalescer::DeltaCoalescer(QObject *parent)
    : QObject(parent)
{
    m_frame.setSingleShot(true);
    m_frame.setInterval(16ms);
    connect(&m_frame, &QTimer::timeout, this, &DeltaCoalescer::flush);
}

void DeltaCoalescer::add(const Event &event)
{
    const auto *delta = event.as<Delta>();
    if (auto *held = m_held ? std::get_if<Delta>(&m_held->data) : nullptr;
        delta && held && held->block == delta->block) {
        held->text += delta->text;
        return;
    }
    flush();
    if (delta) {
        m_held = event;
        m_frame.start();
    } else {
        emit released(event);
    }
}

void DeltaCoalescer::flush()
{
    m_frame.stop();
    if (const auto held = std::exchange(m_held, std::nullopt))
        emit released(*held);
}

} // namespace systole
