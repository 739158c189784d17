#pragma once

#include "core/sandbox/BrokeredConnect.h"
#include "core/sandbox/DescriptorChannel.h"

#include <memory>
#include <thread>
#include <vector>

namespace systole {

/// Serves the connect() calls of a session's sandboxed commands, on a thread that sleeps between them. So a
/// command's processes can talk over Unix sockets of their own, as tsx and Python's multiprocessing do, while
/// the host's stay out of reach.
class ConnectBroker
{
public:
    explicit ConnectBroker(const QString &privateTmp);
    /// From then on, connect() fails in what still runs.
    ~ConnectBroker();

    /// For a child between fork and exec: hands over what SystemCallFilter::load() gave.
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
