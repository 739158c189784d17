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
    bool truncated = false; ///< It wrote more than the limit, and was ended.
};

struct RunOptions {
    QByteArray input;
    qsizetype maxOutputBytes = 64 << 20;
    Milliseconds timeout = std::chrono::minutes(1);
    std::stop_token stop; ///< To be requested from the calling thread.
    bool watched = false; ///< It is killed if Systole is. One that only reads and prints needs no such help.
};

/// Runs a helper program to its end without blocking. It is killed if `owner` goes first.
QFuture<Result<ProcessOutput>> runProcess(const ProcessSpec &spec, const RunOptions &options, QObject *owner);

/// Runs a helper program that is quick, and blocks until it has ended.
Result<ProcessOutput> runAndWait(const ProcessSpec &spec, const QByteArray &input = {});

/// Sets `process` up to run `spec` as the leader of a new session. `inChild` runs between fork and exec.
void configureProcess(QProcess &process, const ProcessSpec &spec, const std::function<void()> &inChild = {});

[[noreturn]] void giveUpInChild(std::string_view complaint);

Error startFailure(const QProcess &process);

} // namespace systole
