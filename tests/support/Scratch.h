#pragma once

#include "core/settings/Locations.h"

#include <QFuture>
#include <QTemporaryDir>
#include <QTest>

namespace systole::testing {

/// A project, a home and a folder outside both, which go with the object.
class Scratch
{
public:
    Scratch();

    QString root() const { return path({}); }
    Locations locations() const;

    /// `name` is relative to the project; "../outside/x" and "../home/x" reach the other two.
    QString path(const QString &name) const;
    QString write(const QString &name, const QByteArray &bytes) const;
    QByteArray read(const QString &name) const;
    bool exists(const QString &name) const;

private:
    QTemporaryDir m_folder;
};

inline constexpr int patienceMs = 30'000;

/// Runs the event loop until `condition` holds. The limit only turns a hang into a failure.
void waitUntil(const std::function<bool()> &condition);

template <typename T>
T waitFor(const QFuture<T> &future)
{
    waitUntil([&future] { return future.isFinished(); });
    return future.result();
}

/// Whether the process whose id is in the file exists and is no zombie.
bool isRunning(const QString &pidFile);

} // namespace systole::testing
