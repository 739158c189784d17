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
    ~Scratch();

    QString root() const { return path({}); }
    Locations locations() const;

    /// `name` is relative to the project; "../outside/x" and "../home/x" reach the other two.
    QString path(const QString &name) const;
    QString write(const QString &name, const QByteArray &bytes) const;
    QByteArray read(const QString &name) const;
    bool exists(const QString &name) const;

    /// Runs a script in the project, as the user would, and gives its output. It must succeed.
    QString shell(const QString &script) const;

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

/// While this lives, bubblewrap fails as it does where user namespaces are restricted.
class BrokenSandbox
{
public:
    explicit BrokenSandbox(const Scratch &scratch);
    ~BrokenSandbox() { qputenv("PATH", m_path); }

private:
    QByteArray m_path = qgetenv("PATH");
};

/// A command that ignores SIGTERM and never ends by itself. Once it runs, the file `name` is there, and is
/// locked: a process id would mean nothing outside the sandbox.
QString sleeper(const QString &name);

/// Whether the sleeper that made this file still runs.
bool isRunning(const QString &path);

} // namespace systole::testing
