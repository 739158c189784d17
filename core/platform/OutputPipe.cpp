#include "core/platform/OutputPipe.h"

#include <array>

#include <fcntl.h>
#include <sys/ioctl.h>

namespace systole {

OutputPipe::OutputPipe()
{
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        return;
    m_readEnd = FileDescriptor(ends[0]);
    m_writeEnd = FileDescriptor(ends[1]);
    ::fcntl(m_readEnd.get(), F_SETFL, O_NONBLOCK);
    connect(&m_notifier, &QSocketNotifier::activated, this, &OutputPipe::readAvailable);
    m_notifier.setSocket(m_readEnd.get());
    m_notifier.setEnabled(true);
}

void OutputPipe::readAvailable()
{
    int available = 0;
    ::ioctl(m_readEnd.get(), FIONREAD, &available);
    // Only a read of at least one byte can tell that the pipe has closed.
    QByteArray bytes(std::max(available, 1), Qt::Uninitialized);
    const ssize_t count = ::read(m_readEnd.get(), bytes.data(), bytes.size());
    if (count == 0)
        m_notifier.setEnabled(false);
    if (count > 0) {
        bytes.truncate(count);
        emit received(bytes);
    }
}

} // namespace systole
