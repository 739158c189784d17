#pragma once

#include "tests/support/Scratch.h"

#include <QFile>

namespace systole::testing {

/// Holds up a hook or a command at a known point, until the test opens the gate.
class Gate
{
public:
    explicit Gate(const Scratch &scratch);

    /// Returns a shell command that waits at the gate. It has no double quotes, so it fits into JSON.
    QString command() const;
    /// Waits until `count` commands have reached the gate.
    void waitForArrivals(int count = 1) const;
    void open() { m_lock.close(); }

private:
    QFile m_lock;
};

} // namespace systole::testing
