#include "core/store/PendingCallsFile.h"

#include "core/platform/Files.h"
#include "core/transcript/Transcript.h"

#include <QCborArray>
#include <QCborMap>
#include <QFile>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int pendingCallsVersion = 1;
constexpr qint64 maxPendingCallsBytes = 256 << 20;

} // namespace

PendingCallsFile::PendingCallsFile(const QString &sessionFolder)
    : m_path(sessionFolder + u"/pending.cbor"_s)
{
}

Result<void> PendingCallsFile::save(const PendingCalls &pending) const
{
    QCborMap seen;
    for (const auto &[path, file] : pending.seenFiles.asKeyValueRange())
        seen.insert(path, file.encode());
    const QCborMap stored{{u"version"_s, pendingCallsVersion},
                          {u"calls"_s, QCborArray::fromStringList(pending.callIds)},
                          {u"folder"_s, pending.folder},
                          {u"seen"_s, seen}};
    return saveFile(m_path, stored.toCborValue().toCbor());
}

void PendingCallsFile::remove() const
{
    QFile::remove(m_path);
}

std::optional<PendingCalls> PendingCallsFile::load(const QList<Record> &records) const
{
    const QCborValue stored =
        QCborValue::fromCbor(readRegularFile(m_path, maxPendingCallsBytes).value_or(QByteArray()));
    if (stored[u"version"_s] != pendingCallsVersion)
        return std::nullopt;
    PendingCalls pending{.callIds = stored[u"calls"_s].toVariant().toStringList(),
                         .folder = stored[u"folder"_s].toString()};
    const LastResponse last = lastResponseIn(records);
    QStringList unanswered;
    for (const ToolCall &call : last.calls.mid(last.reports.size()))
        unanswered.append(call.id);
    if (unanswered.isEmpty() || unanswered != pending.callIds)
        return std::nullopt;
    for (const auto &[path, bytes] : stored[u"seen"_s].toMap()) {
        if (const auto file = TextFile::decode(bytes.toByteArray()))
            pending.seenFiles.insert(path.toString(), *file);
    }
    return pending;
}

} // namespace systole
