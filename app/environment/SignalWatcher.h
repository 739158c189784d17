#pragma once

#include "core/platform/FileDescriptor.h"

#include <QSocketNotifier>

namespace systole {

/// As a shell reports it.
constexpr int exitCodeForSignal(int number)
{
    return 128 + number;
}

/// Turns SIGINT, SIGTERM and SIGHUP into a Qt signal, so that the program can end its commands before it
/// goes. There is at most one.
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
