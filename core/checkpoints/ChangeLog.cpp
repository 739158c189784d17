#include "core/checkpoints/ChangeLog.h"

#include "core/base/Json.h"
#include "core/base/Paths.h"
#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int logVersion = 1;

constexpr auto sourceNames = enumNames<ChangeSource>({
    {ChangeSource::Edit, u"edit"},
    {ChangeSource::Rewind, u"rewind"},
    {ChangeSource::Command, u"command"},
    {ChangeSource::Background, u"background"},
});

QJsonArray stateJson(const StoredState &state)
{
    return {fileKindNames.name(state.kind), state.blob, state.mode ? QJsonValue(*state.mode) : QJsonValue()};
}

StoredState readState(const QJsonValue &json)
{
    return {fileKindNames.value(json[0].toString()).value_or(FileState::Kind::Missing), json[1].toString(),
            json[2].isDouble() ? std::optional(json[2].toInt()) : std::nullopt};
}

QJsonObject entryJson(const LogEntry &entry)
{
    QJsonArray changes;
    for (const StoredChange &change : entry.changes)
        changes.append(QJsonObject{{u"path"_s, change.path},
                                   {u"before"_s, stateJson(change.before)},
                                   {u"after"_s, stateJson(change.after)},
                                   {u"ignored"_s, change.ignored},
                                   {u"onlyCopy"_s, change.mayBeOnlyCopy},
                                   {u"inDraft"_s, change.inDraft}});
    return {{u"version"_s, logVersion},
            {u"mark"_s, entry.mark},
            {u"source"_s, sourceNames.name(entry.source)},
            {u"changes"_s, changes},
            {u"uncovered"_s, QJsonArray::fromStringList(entry.uncovered)},
            {u"stillRuns"_s, entry.stillRuns},
            {u"endsDraft"_s, entry.endsDraft}};
}

void relocate(LogEntry &entry, const QString &formerRoot, const QString &root)
{
    const auto move = [&](QString &path) {
        if (isWithin(path, formerRoot) && !isWithin(path, root))
            path.replace(0, formerRoot.size(), root);
    };
    std::ranges::for_each(entry.changes, move, &StoredChange::path);
    std::ranges::for_each(entry.uncovered, move);
}

LogEntry readEntry(const QJsonDocument &json)
{
    LogEntry entry{.mark = json[u"mark"].toString(),
                   .source = sourceNames.value(json[u"source"].toString()).value_or(ChangeSource::Background),
                   .uncovered = json[u"uncovered"].toVariant().toStringList(),
                   .stillRuns = json[u"stillRuns"].toBool(),
                   .endsDraft = json[u"endsDraft"].toBool()};
    for (const QJsonValue change : json[u"changes"].toArray())
        entry.changes.append({change[u"path"].toString(), readState(change[u"before"]),
                              readState(change[u"after"]), change[u"ignored"].toBool(),
                              change[u"onlyCopy"].toBool(), change[u"inDraft"].toBool()});
    return entry;
}

} // namespace

ChangeLog::ChangeLog(const QString &path)
    : m_path(path)
{
}

Result<void> ChangeLog::append(const LogEntry &entry) const
{
    if (auto made = makePrivateFolder(QFileInfo(m_path).path()); !made)
        return made;
    const FileDescriptor file(
        ::open(QFile::encodeName(m_path).constData(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
    // The line break comes first, so that a line truncated by a crash does not corrupt the next line.
    return file ? writeAll(file.get(), '\n' + toJson(entryJson(entry)), m_path) : systemFailure(m_path);
}

Result<QList<LogEntry>> ChangeLog::read(const QStringList &formerRoots, const QString &root) const
{
    const auto bytes = readRegularFile(m_path, std::numeric_limits<qint64>::max());
    if (!bytes && bytes.error().kind != ErrorKind::NotFound)
        return fail(bytes);

    QList<LogEntry> entries;
    for (const QByteArray &line : bytes.value_or(QByteArray()).split('\n')) {
        const QJsonDocument json = QJsonDocument::fromJson(line);
        if (json[u"version"].toInt() > logVersion)
            return fail(
                ErrorKind::Unavailable,
                QCoreApplication::translate("ChangeLog", "%1 is from a newer Systole. Update Systole.")
                    .arg(m_path));
        if (!json.isObject())
            continue;
        entries.append(readEntry(json));
        for (const QString &formerRoot : formerRoots)
            relocate(entries.last(), formerRoot, root);
    }
    return entries;
}

} // namespace systole
