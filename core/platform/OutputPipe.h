#pragma once

#include "core/platform/FileDescriptor.h"

#include <QSocketNotifier>

namespace systole {

/// A pipe from which the event loop reads a child process's output.
class OutputPipe : public QObject
{
    Q_OBJECT

public:
    OutputPipe();

    /// Returns the end to give to the child. It is not valid if the pipe could not be created.
    FileDescriptor takeWriteEnd() { return std::move(m_writeEnd); }

    /// Emits received() with all that the pipe holds, without waiting for more.
    void readAvailable();

signals:
    void received(const QByteArray &bytes);

private:
    FileDescriptor m_readEnd;
    FileDescriptor m_writeEnd;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
};

} // namespace systole
