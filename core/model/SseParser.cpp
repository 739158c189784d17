#include "core/model/SseParser.h"

namespace systole {

std::optional<QByteArrayList> SseParser::feed(QByteArrayView bytes)
{
    QByteArrayList events;
    while (!bytes.isEmpty()) {
        if (std::exchange(m_afterCarriageReturn, false) && bytes.front() == '\n') {
            bytes = bytes.sliced(1);
            continue;
        }
        const qsizetype length = std::ranges::find_first_of(bytes, std::string_view("\r\n")) - bytes.begin();
        if (m_line.size() + m_data.size() + length > maxEventBytes)
            return std::nullopt;
        m_line.append(bytes.first(length));
        if (length == bytes.size())
            break;
        m_afterCarriageReturn = bytes[length] == '\r';
        bytes = bytes.sliced(length + 1);
        takeLine(events);
    }
    return events;
}

void SseParser::takeLine(QByteArrayList &events)
{
    const QByteArray line = std::exchange(m_line, {});
    if (line.isEmpty())
        m_lastId = m_id;
    if (line.isEmpty() && !m_data.isEmpty())
        events.append(std::exchange(m_data, {}).chopped(1));
    else if (line.startsWith("data:"))
        m_data.append(QByteArrayView(line).sliced(line.startsWith("data: ") ? 6 : 5)).append('\n');
    else if (line.startsWith("id:"))
        m_id = line.sliced(3).trimmed();
    else if (line.startsWith("retry:"))
        m_retry = Milliseconds(line.sliced(6).trimmed().toInt());
}

} // namespace systole
