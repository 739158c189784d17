#include "core/platform/ChildProcess.h"

#include "core/platform/ProcessTree.h"
#include "core/platform/RunProcess.h"
#include "core/platform/SystemFailure.h"
#include "core/platform/Watchdog.h"

#include <csignal>

namespace systole {
namespace {

class UnconfinedProcess final : public ChildProcess
{
public:
    ~UnconfinedProcess() override { m_process.disconnect(this); }

    Result<void> launch(const ProcessSpec &spec, const StandardStreams &streams, bool isWatched)
    {
        // QProcess's own pipes would close when the program exits, and so kill a server that it left running.
        m_process.setProcessChannelMode(QProcess::ForwardedChannels);
        m_process.setInputChannelMode(QProcess::ForwardedInputChannel);
        configureProcess(m_process, spec, [streams] {
            ::dup2(streams.input, STDIN_FILENO);
            ::dup2(streams.output, STDOUT_FILENO);
            ::dup2(streams.error, STDERR_FILENO);
        });
        connect(&m_process, &QProcess::finished, this, [this] { emit exited(exitCodeOf(m_process)); });
        m_process.start();
        if (isWatched && m_process.processId() > 0)
            m_watchdog.emplace(m_process.processId());
        if (!m_process.waitForStarted())
            return std::unexpected(startFailure(m_process));
        m_tree = ProcessTree(m_process.processId());
        return {};
    }

    bool anyRuns() override { return m_tree.isAlive(); }
    void signalAll(int number) override { m_tree.signal(number); }

    void killAndWait() override
    {
        signalAll(SIGKILL);
        m_process.waitForFinished();
    }

private:
    std::optional<Watchdog> m_watchdog;
    QProcess m_process;
    ProcessTree m_tree;
};

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const ProcessSpec &spec,
                                                          const StandardStreams &streams, bool isWatched)
{
    if (streams.input < 0 || streams.output < 0 || streams.error < 0)
        return systemFailure(spec.program);
    if (spec.startInSandbox)
        return spec.startInSandbox(spec, streams);
    auto process = std::make_unique<UnconfinedProcess>();
    if (const auto launched = process->launch(spec, streams, isWatched); !launched)
        return fail(launched);
    return process;
}

} // namespace systole
