#pragma once

#include "core/sandbox/BrokeredConnect.h"
#include "core/sandbox/DescriptorChannel.h"

#include <memory>
#include <thread>
#include <vector>

namespace systole {

/// Performs the connect() calls of a session's sandboxed commands, on a thread that sleeps between calls.
/// This lets a command's processes talk over their own Unix sockets, as tsx and Python's multiprocessing do,
/// while the host's Unix sockets stay out of reach.
class ConnectBroker
{
public:
    explicit ConnectBroker(const QString &privateTmp);
    /// Stops the broker. Afterwards, connect() fails in any command that is still running.
    ~ConnectBroker();

    /// Passes the descriptor from SystemCallFilter::load() to the broker. A child process calls this between
    /// fork and exec. Returns false on failure.
    bool take(int calls) const { return m_channel.send(calls); }

private:
    void serve();
    bool receiveListener();

    QString m_privateTmp;
    DescriptorChannel m_channel;
    std::vector<std::shared_ptr<const ConnectListener>> m_listeners;
    std::jthread m_thread;
};

} // namespace systole
