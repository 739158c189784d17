#pragma once

#include "core/platform/ChildProcess.h"
#include "core/sandbox/MessageSocket.h"

#include <QSocketNotifier>

namespace systole {

/// A program that the SandboxServer has started in a PID namespace of its own.
class SandboxedProcess final : public ChildProcess
{
public:
    /// `answers` belongs to a server::RequestKind::Run.
    explicit SandboxedProcess(MessageSocket answers);

    bool anyRuns() override;
    void signalAll(int number) override;
    void killAndWait() override;

private:
    void readAnswer();

    MessageSocket m_answers;
    QSocketNotifier m_notifier;
    bool m_hasExited = false;
    bool m_hasEnded = false;
};

} // namespace systole
