#include "core/platform/InputPipe.h"

#include <array>

#include <fcntl.h>

namespace systole {

InputPipe::InputPipe(const QByteArray &bytes)
    : m_bytes(bytes)
{
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        return;
    m_readEnd = FileDescriptor(ends[0]);
    m_writeEnd = FileDescriptor(ends[1]);
    ::fcntl(m_writeEnd.get(), F_SETFL, O_NONBLOCK);
    QObject::connect(&m_notifier, &QSocketNotifier::activated, &m_notifier, [this] { writeMore(); });
    m_notifier.setSocket(m_writeEnd.get());
    writeMore();
}

void InputPipe::writeMore()
{
    const QByteArrayView rest = QByteArrayView(m_bytes).sliced(m_written);
    m_written += std::max(::write(m_writeEnd.get(), rest.data(), rest.size()), ssize_t{0});
    m_notifier.setEnabled(m_written < m_bytes.size());
    if (m_written == m_bytes.size())
        m_writeEnd = FileDescriptor();
}

} // namespace systole
