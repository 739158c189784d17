#pragma once

#include "core/platform/FileDescriptor.h"

#include <QSocketNotifier>

namespace systole {

/// Returns the exit code that a shell reports for a process killed by signal `number`.
constexpr int exitCodeForSignal(int number)
{
    return 128 + number;
}

/// Turns SIGINT, SIGTERM and SIGHUP into a Qt signal, so that the program can stop its running commands
/// before it exits. At most one instance may exist.
class SignalWatcher : public QObject
{
    Q_OBJECT

public:
    SignalWatcher();
    ~SignalWatcher() override;

signals:
    void received(int number);

private:
    FileDescriptor m_readEnd;
    FileDescriptor m_writeEnd;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
};

} // namespace systole
