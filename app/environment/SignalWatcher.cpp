#include "app/environment/SignalWatcher.h"

#include <array>
#include <csignal>

#include <fcntl.h>

namespace systole {
namespace {

constexpr std::array watchedSignals{SIGINT, SIGTERM, SIGHUP};

volatile std::sig_atomic_t wakeUpDescriptor = -1;

void forwardSignal(int number)
{
    const int savedErrno = errno;
    const auto byte = static_cast<char>(number);
    std::ignore = ::write(wakeUpDescriptor, &byte, 1);
    errno = savedErrno;
}

} // namespace

SignalWatcher::SignalWatcher()
{
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0)
        return;
    m_readEnd = FileDescriptor(ends[0]);
    m_writeEnd = FileDescriptor(ends[1]);
    wakeUpDescriptor = m_writeEnd.get();

    connect(&m_notifier, &QSocketNotifier::activated, this, [this] {
        if (char number = 0; ::read(m_readEnd.get(), &number, 1) == 1)
            emit received(number);
    });
    m_notifier.setSocket(m_readEnd.get());
    m_notifier.setEnabled(true);
    for (const int number : watchedSignals) {
        // SIGHUP stays ignored if the parent process ignored it, as nohup does.
        if (std::signal(number, forwardSignal) == SIG_IGN && number == SIGHUP)
            std::signal(number, SIG_IGN);
    }
    // With an empty handler, these signals only make the write that caused them fail. Unlike SIG_IGN, a
    // handler is not inherited by child processes.
    for (const int number : {SIGPIPE, SIGXFSZ})
        std::signal(number, [](int) {});
}

SignalWatcher::~SignalWatcher()
{
    wakeUpDescriptor = -1;
}

} // namespace systole
