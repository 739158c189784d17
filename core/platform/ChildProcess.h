#pragma once

#include "core/platform/ProcessSpec.h"

#include <QObject>

namespace systole {

/// A running program together with all the processes that it starts, in the sandbox or outside. Destroying
/// the object ends no process that the program has left behind.
class ChildProcess : public QObject
{
    Q_OBJECT

public:
    /// With `isWatched`, the processes are killed if Systole dies. Those in the sandbox always are.
    static Result<std::unique_ptr<ChildProcess>> start(const ProcessSpec &spec,
                                                       const StandardStreams &streams, bool isWatched);

    /// Returns true if the program, or a process that it has started, is still running.
    virtual bool anyRuns() = 0;
    virtual void signalAll(int number) = 0;
    virtual void killAndWait() = 0;

signals:
    /// Emitted when the program itself exits. Death by a signal gives 128 plus the signal's number.
    void exited(int exitCode);
};

} // namespace systole
