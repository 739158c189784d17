#include "core/transcript/Transcript.h"

namespace systole {

Transcript::Transcript(TranscriptFile file, Clock &clock, std::function<QString()> newId)
    : m_file(std::move(file))
    , m_clock(clock)
    , m_newId(std::move(newId))
{
    for (const Record &record : m_file.contents().records)
        take(record);
}

void Transcript::add(Message message)
{
    if (message.id.isEmpty())
        message.id = m_newId();
    append(std::make_shared<const Message>(std::move(message)));
}

void Transcript::add(Boundary boundary)
{
    boundary.tokensBefore = m_projection.tokens();
    boundary.tokensAfter = m_projection.after(boundary).tokens();
    append(boundary);
}

void Transcript::append(Record::Content content)
{
    const auto *message = std::get_if<MessagePtr>(&content);
    const QString id = message ? (*message)->id : m_newId();
    const Record record{id, m_records.isEmpty() ? QString() : m_records.constLast().id, m_clock.now(),
                        std::move(content)};
    std::ignore = m_file.append(record); // flush() tells of a failure.
    take(record);
    emit appended(record);
}

void Transcript::usePrefix(const Prefix &prefix)
{
    if (prefix == m_projection.prefix())
        return;
    if (m_projection.prefix() != Prefix() || m_projection.lastResponseTime())
        add(Boundary{Boundary::Cause::PrefixChanged});
    append(prefix);
}

void Transcript::useModel(const QString &id)
{
    if (const QString bound = m_projection.boundModel(); !bound.isEmpty() && bound != id)
        add(Boundary{Boundary::Cause::ModelChanged});
}

void Transcript::tell(const QList<Message> &news)
{
    for (const Message &item : news) {
        if (!m_projection.alreadyTells(item))
            add(item);
    }
}

QList<int> Transcript::noteDamage()
{
    qint64 known = 0;
    for (const Record &record : std::as_const(m_records)) {
        if (const auto *boundary = record.as<Boundary>())
            known = std::max(known, boundary->damagedBytes);
    }
    const TranscriptFile::Contents &found = m_file.contents();
    if (found.damagedBytes <= known)
        return {};
    add(Boundary{.cause = Boundary::Cause::DamageFound, .damagedBytes = found.damagedBytes});
    return found.damagedLines;
}

void Transcript::take(const Record &record)
{
    m_records.append(record);
    m_projection.add(record);
    if (const auto *bill = record.as<Bill>())
        m_spending.add(*bill);
}

} // namespace systole
