#pragma once

#include <QDataStream>
#include <QIODevice>

#include <optional>

namespace systole {

// These functions carry messages between Systole and its helper programs. One of the helpers may use Qt 5, so
// this header must compile with both Qt 5 and Qt 6.

constexpr auto messageStreamVersion = QDataStream::Qt_5_15;

/// Writes `value` as one message, which consists of its size followed by its bytes.
template <typename Value>
void sendMessage(QIODevice &device, const Value &value)
{
    QByteArray bytes;
    QDataStream body(&bytes, QIODevice::WriteOnly);
    body.setVersion(messageStreamVersion);
    body << value;

    QDataStream frame(&device);
    frame.setVersion(messageStreamVersion);
    frame << bytes;
}

/// Reads one message. Empty if `device` has not yet received a whole message.
template <typename Value>
std::optional<Value> receiveMessage(QIODevice &device)
{
    QByteArray bytes;
    QDataStream frame(&device);
    frame.setVersion(messageStreamVersion);
    frame.startTransaction();
    frame >> bytes;
    if (!frame.commitTransaction())
        return std::nullopt;

    Value value;
    QDataStream body(bytes);
    body.setVersion(messageStreamVersion);
    body >> value;
    return value;
}

} // namespace systole
