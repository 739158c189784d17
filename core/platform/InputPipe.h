#pragma once

#include "core/platform/FileDescriptor.h"

#include <QSocketNotifier>

namespace systole {

/// A pipe into which the event loop writes a child process's input. It closes after the last byte.
class InputPipe
{
public:
    explicit InputPipe(const QByteArray &bytes);

    /// Returns the end to give to the child, or -1 if the pipe could not be created.
    int readEnd() const { return m_readEnd.get(); }

private:
    void writeMore();

    QByteArray m_bytes;
    qsizetype m_written = 0;
    FileDescriptor m_readEnd; ///< It stays open, so that a child that reads nothing causes no SIGPIPE here.
    FileDescriptor m_writeEnd;
    QSocketNotifier m_notifier{QSocketNotifier::Write};
};

} // namespace systole
