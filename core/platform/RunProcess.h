#pragma once

#include "core/base/Clock.h"
#include "core/base/Result.h"
#include "core/platform/ProcessSpec.h"

#include <QFuture>

#include <stop_token>

namespace systole {

struct ProcessOutput {
    int exitCode = 0; ///< In runProcess(), death by a signal gives 128 plus the signal's number.
    QByteArray standardOutput;
    QByteArray standardError;
    bool truncated = false; ///< True if the process exceeded the output limit and was killed.
};

struct RunOptions {
    QByteArray input;
    qsizetype maxOutputBytes = 64 << 20; ///< The limit for standard output and standard error together.
    Milliseconds timeout = std::chrono::minutes(1);
    std::stop_token stop; ///< A stop must be requested from the calling thread.
    /// Kills the process if Systole dies. A process that only reads and prints does not need this.
    bool watched = false;
    /// If set, a stop or a timeout first interrupts the process, as Ctrl+C does, and kills it this much
    /// later.
    std::optional<Milliseconds> grace;
};

/// Runs a helper program to completion without blocking. Kills the program if `owner` is destroyed first.
/// Fails with Unavailable if the program cannot start or times out, and with Cancelled after a stop. A
/// non-zero exit code is not a failure.
QFuture<Result<ProcessOutput>> runProcess(const ProcessSpec &spec, const RunOptions &options, QObject *owner);

/// Runs a short-lived helper program on the real files, and blocks until it exits. Fails if the program
/// cannot start, dies by a signal, or takes over 30 seconds. A non-zero exit code is not a failure.
Result<ProcessOutput> runAndWait(const ProcessSpec &spec, const QByteArray &input = {});

/// Says whether a child leads a new session, or shares Systole's terminal and its signals.
enum class ProcessSession { New, Inherited };

/// Sets `process` up to run `spec`. `inChild` runs between fork and exec.
void configureProcess(QProcess &process, const ProcessSpec &spec, const std::function<void()> &inChild = {},
                      ProcessSession session = ProcessSession::New);

Error startFailure(const QProcess &process);

/// Returns the exit code of a process that has finished. Death by a signal gives 128 plus the signal's
/// number.
int exitCodeOf(const QProcess &process);

} // namespace systole
