#pragma once

#include <QByteArrayList>

#include <optional>

namespace systole {

/// Frames server-sent events from bytes that may be split anywhere. Only the data is kept, since the model
/// APIs repeat an event's name inside it.
class SseParser
{
public:
    static constexpr qsizetype maxEventBytes = 16 << 20;

    /// The data of each event that `bytes` completes; nothing if one grows past the limit.
    std::optional<QByteArrayList> feed(QByteArrayView bytes);

private:
    void takeLine(QByteArrayList &events);

    QByteArray m_line;
    QByteArray m_data;
    bool m_afterCarriageReturn = false;
};

} // namespace systole
