#include "core/protocol/ProtocolCodecs.h"

namespace systole::codec {

/// The serialised form of a FileChange. It includes the hunks, because an Answer refers to them by index.
struct SentChange {
    QString path;
    FileState before;
    FileState after;
    QList<Hunk> hunks;
};
SYSTOLE_JSON_STRUCT(SentChange, path, before, after, hunks)

QJsonValue Codec<FileChange>::write(const FileChange &value)
{
    return codec::write(SentChange{value.path(), value.before(), value.after(), value.hunks()});
}

bool Codec<FileChange>::read(const QJsonValue &json, FileChange &value, QString &fault)
{
    SentChange sent;
    if (!codec::read(json, sent, fault))
        return false;
    const auto change = FileChange(sent.path, sent.before, sent.after).splitInto(sent.hunks);
    value = change.value_or(FileChange());
    return change.has_value();
}

/// Secrets stay with the engine, so nothing of a provider's access is written.
QJsonValue Codec<ProviderAccess>::write(const ProviderAccess &)
{
    return QJsonObject();
}

bool Codec<ProviderAccess>::read(const QJsonValue &json, ProviderAccess &, QString &)
{
    return json.isObject();
}

QJsonValue Codec<UsageTotals>::write(const UsageTotals &value)
{
    return codec::write(value.records());
}

bool Codec<UsageTotals>::read(const QJsonValue &json, UsageTotals &value, QString &fault)
{
    QList<UsageRecord> records;
    const bool isRead = codec::read(json, records, fault);
    for (const UsageRecord &record : std::as_const(records))
        value.add(record);
    return isRead;
}

} // namespace systole::codec
