#pragma once

#include "core/base/Clock.h"
#include "core/base/Result.h"
#include "core/platform/ProcessSpec.h"

#include <QFuture>

#include <stop_token>

namespace systole {

struct ProcessOutput {
    int exitCode = 0;
    QByteArray standardOutput;
    QByteArray standardError;
    bool truncated = false; ///< True if the process exceeded the output limit and was killed.
};

struct RunOptions {
    QByteArray input;
    qsizetype maxOutputBytes = 64 << 20;
    Milliseconds timeout = std::chrono::minutes(1);
    std::stop_token stop; ///< A stop must be requested from the calling thread.
    /// Kills the process if Systole dies. A process that only reads and prints does not need this.
    bool watched = false;
};

/// Runs a helper program to completion without blocking. Kills the program if `owner` is destroyed first.
QFuture<Result<ProcessOutput>> runProcess(const ProcessSpec &spec, const RunOptions &options, QObject *owner);

/// Runs a short-lived helper program and blocks until it exits.
Result<ProcessOutput> runAndWait(const ProcessSpec &spec, const QByteArray &input = {});

/// Sets `process` up to run `spec` as the leader of a new session. `inChild` runs between fork and exec.
void configureProcess(QProcess &process, const ProcessSpec &spec, const std::function<void()> &inChild = {});

[[noreturn]] void exitChildWithError(std::string_view complaint);

Error startFailure(const QProcess &process);

} // namespace systole
