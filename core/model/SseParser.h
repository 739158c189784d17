#pragma once

#include "core/base/Clock.h"

#include <QByteArrayList>

#include <optional>

namespace systole {

/// Parses server-sent events from bytes that may be split anywhere. Event names are dropped, since the APIs
/// repeat the name in the data.
class SseParser
{
public:
    static constexpr qsizetype maxEventBytes = 16 << 20;

    /// Returns the data of each event that `bytes` completes, or std::nullopt if an event exceeds the limit.
    std::optional<QByteArrayList> feed(QByteArrayView bytes);

    // These values are needed to resume an interrupted stream.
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
