#include "core/sandbox/ConnectBroker.h"

#include <memory>
#include <thread>

#include <poll.h>
#include <sys/ioctl.h>

namespace systole {

void startConnectBroker(ConnectListener listener)
{
    std::thread([shared = std::make_shared<const ConnectListener>(std::move(listener))] {
        pollfd calls{shared->calls.get(), POLLIN};
        while (TEMP_FAILURE_RETRY(::poll(&calls, 1, -1)) > 0 && !(calls.revents & POLLHUP)) {
            // A connect() may take minutes, and must not delay the next call or the end of the session.
            if (seccomp_notif call = {}; ::ioctl(calls.fd, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0)
                std::thread([shared, call] { connectOnBehalf(*shared, call); }).detach();
        }
    }).detach();
}

} // namespace systole
