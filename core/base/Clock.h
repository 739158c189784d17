#pragma once

#include <QObject>

#include <chrono>
#include <functional>

namespace systole {

using Milliseconds = std::chrono::milliseconds;

/// Provides the current time and timers. It is an interface so that tests do not have to wait.
class Clock
{
public:
    virtual ~Clock() = default;

    /// Returns the time since the Unix epoch.
    virtual Milliseconds now() const = 0;

    /// Runs `action` after `delay`, unless `context` is destroyed first.
    virtual void after(Milliseconds delay, QObject *context, std::function<void()> action) = 0;
};

class SystemClock final : public Clock
{
public:
    Milliseconds now() const override;
    void after(Milliseconds delay, QObject *context, std::function<void()> action) override;
};

} // namespace systole
