#pragma once

#include <QObject>

#include <chrono>
#include <functional>

namespace systole {

using Milliseconds = std::chrono::milliseconds;

/// Time, behind an interface so that tests need not wait.
class Clock
{
public:
    virtual ~Clock() = default;

    /// Time since the Unix epoch.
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
