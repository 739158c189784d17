#include "core/transcript/Transcript.h"

#include <ranges>

namespace systole {

QList<Record> lastBranch(const QList<Record> &records)
{
    QHash<QString, qsizetype> positions;
    for (qsizetype position = 0; position < records.size(); ++position)
        positions.insert(records[position].id, position);
    QList<Record> branch;
    for (qsizetype position = records.size() - 1; position >= 0;) {
        branch.prepend(records[position]);
        if (records[position].parentId.isEmpty())
            break;
        position = std::min(position - 1, positions.value(records[position].parentId, position));
    }
    return branch;
}

LastResponse lastResponseIn(const QList<Record> &records)
{
    QList<CallReport> reports;
    for (const Record &record : records | std::views::reverse) {
        const auto *message = record.as<MessagePtr>();
        if (message && !(*message)->result())
            return {(*message)->toolCalls(), reports};
        if (message)
            reports.prepend((*message)->report);
    }
    return {};
}

Transcript::Transcript(TranscriptFile file, Clock &clock, std::function<QString()> newId)
    : m_file(std::move(file))
    , m_clock(clock)
    , m_newId(std::move(newId))
    , m_everyRecord(m_file.takeRecords())
{
    // Usage is summed over all branches, since requests on an abandoned branch were still paid for.
    for (const Record &record : std::as_const(m_everyRecord)) {
        if (const auto *usageRecord = record.as<UsageRecord>())
            m_usageTotals.add(*usageRecord);
        else if (const auto *choice = record.as<ModelChoice>())
            m_choice = *choice;
    }
    followLastBranch();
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
    if (m_file.flush())
        evictResults();
}

void Transcript::append(Record::Content content)
{
    const auto *message = std::get_if<MessagePtr>(&content);
    const QString id = message ? (*message)->id : m_newId();
    const Record record{id, m_records.isEmpty() ? QString() : m_records.constLast().id, m_clock.now(),
                        std::move(content)};
    store(record);
    m_records.append(record);
    m_projection.add(record);
    if (const auto *usageRecord = record.as<UsageRecord>())
        m_usageTotals.add(*usageRecord);
    emit appended(record);
}

void Transcript::branch(const QString &id, const QString &parentId, const Rewind &rewind)
{
    const Record record{id, parentId, m_clock.now(), rewind};
    store(record);
    followLastBranch();
    emit appended(record);
}

Rewind Transcript::markAppliedDraft(const QString &id, int files)
{
    Rewind point{.from = m_records.value(m_records.size() - 1).id, .files = files, .appliesDraft = true};
    branch(id, point.from, point);
    return point;
}

void Transcript::usePrefix(const PromptPrefix &prefix)
{
    if (prefix == m_projection.prefix())
        return;
    if (m_projection.prefix() != PromptPrefix() || m_projection.lastResponseTime())
        add(Boundary{Boundary::Cause::PrefixChanged});
    append(prefix);
}

void Transcript::useModel(const ModelName &model)
{
    if (m_projection.boundModel().value_or(model) != model)
        add(Boundary{Boundary::Cause::ModelChanged});
}

void Transcript::useChoice(const ModelChoice &choice)
{
    if (!m_records.isEmpty() && std::exchange(m_choice, choice) != choice)
        append(choice);
}

void Transcript::appendReminders(const QList<Message> &reminders)
{
    for (const Message &item : reminders) {
        if (!m_projection.hasReminder(item))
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

QList<Record> Transcript::restored(QList<Record> records) const
{
    QSet<QString> ids;
    for (const Record &record : std::as_const(records)) {
        if (m_evicted.contains(record.id))
            ids.insert(record.id);
    }
    if (const QHash<QString, Record> stored = m_file.find(ids); !stored.isEmpty()) {
        for (Record &record : records)
            record = stored.value(record.id, record);
    }
    return records;
}

Result<void> Transcript::flush()
{
    const Result<void> synced = std::exchange(m_synced, {});
    return synced ? m_file.flush() : synced;
}

void Transcript::store(const Record &record)
{
    std::ignore = m_file.append(record); // flush() reports any failure.
    m_everyRecord.append(record);
}

void Transcript::followLastBranch()
{
    m_records = lastBranch(m_everyRecord);
    m_projection = {};
    for (const Record &record : restored(m_records))
        m_projection.add(record);
}

void Transcript::evictResults()
{
    QSet<QString> unsent;
    for (const Record &record : std::as_const(m_records)) {
        if (const auto *boundary = record.as<Boundary>()) {
            for (const QString &id : boundary->removed + boundary->cleared)
                unsent.insert(id);
        }
    }
    unsent -= m_evicted;
    QHash<QString, MessagePtr> placeholders;
    for (Record &record : m_records) {
        const auto *message = record.as<MessagePtr>();
        if (message && (*message)->result() && unsent.contains(record.id)) {
            record.content = placeholders[record.id] = withResultCleared(*message);
            m_evicted.insert(record.id);
        }
    }
    for (Record &record : m_everyRecord) {
        if (const MessagePtr message = placeholders.value(record.id))
            record.content = message;
    }
}

} // namespace systole
