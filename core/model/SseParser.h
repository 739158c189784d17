#pragma once

#include "core/base/Clock.h"

#include <QByteArrayList>

#include <optional>

namespace systole {

/// Frames server-sent events from bytes that may be split anywhere. An event's name is not kept, since the
/// APIs repeat it in the data.
class SseParser
{
public:
    static constexpr qsizetype maxEventBytes = 16 << 20;

    /// The data of each event that `bytes` completes; nothing if one grows past the limit.
    std::optional<QByteArrayList> feed(QByteArrayView bytes);

    // For taking up a stream that has broken off.
    const std::optional<QByteArray> &lastId() const { return m_lastId; }
    std::optional<Milliseconds> retry() const { return m_retry; }

private:
    void takeLine(QByteArrayList &events);

    QByteArray m_line;
    QByteArray m_data;
    std::optional<QByteArray> m_id;
    std::optional<QByteArray> m_lastId;
    std::optional<Milliseconds> m_retry;
    bool m_afterCarriageReturn = false;
};

} // namespace systole
