#pragma once

#include "core/base/Clock.h"

#include <QPointer>

#include <map>

namespace systole::testing {

/// A clock whose time passes only when the test calls advance().
class FakeClock final : public Clock
{
public:
    Milliseconds now() const override { return m_now; }

    void after(Milliseconds delay, QObject *context, std::function<void()> action) override
    {
        m_alarms.emplace(m_now + delay, Alarm{context, std::move(action)});
    }

    void advance(Milliseconds time)
    {
        const Milliseconds target = m_now + time;
        while (!m_alarms.empty() && m_alarms.begin()->first <= target) {
            const auto due = m_alarms.extract(m_alarms.begin());
            m_now = due.key();
            if (due.mapped().context)
                due.mapped().action();
        }
        m_now = target;
    }

private:
    struct Alarm {
        QPointer<QObject> context;
        std::function<void()> action;
    };

    Milliseconds m_now{1'800'000'000'000};
    std::multimap<Milliseconds, Alarm> m_alarms;
};

} // namespace systole::testing
