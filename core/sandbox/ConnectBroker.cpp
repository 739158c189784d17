#include "core/sandbox/ConnectBroker.h"

#include <poll.h>
#include <sys/ioctl.h>

namespace systole {

ConnectBroker::ConnectBroker(const QString &privateTmp)
    : m_privateTmp(privateTmp)
    , m_thread([this] { serve(); })
{
}

ConnectBroker::~ConnectBroker()
{
    m_channel.close();
}

void ConnectBroker::serve()
{
    for (bool isOpen = m_channel.receivingEnd() >= 0; isOpen;) {
        std::vector<pollfd> watched;
        watched.reserve(m_listeners.size() + 1);
        for (const auto &listener : m_listeners)
            watched.push_back({listener->calls.get(), POLLIN});
        watched.push_back({m_channel.receivingEnd(), POLLIN});
        if (::poll(watched.data(), watched.size(), -1) < 0)
            continue;

        for (std::size_t index = 0; index < m_listeners.size(); ++index) {
            seccomp_notif call = {};
            if (watched[index].revents & POLLHUP) {
                m_listeners[index].reset();
            } else if (watched[index].revents
                       && ::ioctl(watched[index].fd, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0) {
                // A connect() may take minutes, and must not delay the next call or the end of the session.
                std::thread([listener = m_listeners[index], call] {
                    connectOnBehalf(*listener, call);
                }).detach();
            }
        }
        std::erase(m_listeners, nullptr);
        isOpen = !watched.back().revents || receiveListener();
    }
}

/// Receives the listener of a new command. Returns false once the channel is closed.
bool ConnectBroker::receiveListener()
{
    auto calls = m_channel.receive();
    if (calls && *calls)
        m_listeners.push_back(
            std::make_shared<const ConnectListener>(ConnectListener{std::move(*calls), m_privateTmp}));
    return calls.has_value();
}

} // namespace systole
