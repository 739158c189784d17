#include "core/workspace/UndoJournal.h"

#include "core/base/NewId.h"
#include "core/platform/Files.h"

#include <QBuffer>
#include <QCborArray>
#include <QCborMap>
#include <QCborStreamWriter>
#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int formatVersion = 2;

void writeState(QCborMap &file, const QString &key, const FileState &state)
{
    file.insert(key, state.exists() ? QCborValue(state.bytes) : QCborValue(nullptr));
    file.insert(QString(key + u"Kind"_s), fileKindNames.name(state.kind));
    if (state.mode)
        file.insert(QString(key + u"Mode"_s), *state.mode);
}

FileState readState(const QCborValue &file, const QString &key)
{
    const QCborValue mode = file[QString(key + u"Mode"_s)];
    return {fileKindNames.value(file[QString(key + u"Kind"_s)].toString()).value_or(FileState::Kind::Missing),
            file[key].toByteArray(), mode.isInteger() ? std::optional<int>(mode.toInteger()) : std::nullopt};
}

/// Writes one file at a time, so that a large change is not held in memory a second time.
Result<void> serialise(const QList<FileWrite> &writes, int descriptor, const QString &path)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QCborStreamWriter writer(&buffer);
    const auto drain = [&] {
        buffer.seek(0);
        return writeAll(descriptor, std::exchange(buffer.buffer(), {}), path);
    };
    writer.startMap(2);
    writer.append("version"_L1);
    writer.append(formatVersion);
    writer.append("files"_L1);
    writer.startArray(writes.size());
    for (const FileWrite &write : writes) {
        QCborMap file{{u"path"_s, write.path},
                      {u"newFolders"_s, QCborArray::fromStringList(write.newFolders)}};
        writeState(file, u"before"_s, write.before);
        writeState(file, u"after"_s, write.after);
        file.toCborValue().toCbor(writer);
        if (auto written = drain(); !written)
            return written;
    }
    writer.endArray();
    writer.endMap();
    return drain();
}

QFileInfoList entriesIn(const QString &folder)
{
    return QDir(folder).entryInfoList({u"*.cbor*"_s}, QDir::Files, QDir::Time);
}

QString namesOf(const QStringList &paths)
{
    constexpr qsizetype maxNamed = 10;
    return paths.mid(0, maxNamed).join(u", ") + (paths.size() > maxNamed ? u", …"_s : QString());
}

std::optional<QList<FileWrite>> load(const QString &path)
{
    const auto bytes = readRegularFile(path, std::numeric_limits<qint64>::max());
    const QCborValue entry = QCborValue::fromCbor(bytes.value_or(QByteArray()));
    if (entry["version"_L1].toInteger() != formatVersion)
        return std::nullopt;
    QList<FileWrite> writes;
    for (const QCborValue file : entry["files"_L1].toArray())
        writes.append({file["path"_L1].toString(), readState(file, u"before"_s), readState(file, u"after"_s),
                       file["newFolders"_L1].toVariant().toStringList()});
    return writes;
}

/// Undoes the entry's writes if they were interrupted. Returns a message for the user, or nullopt if the
/// writes were complete.
std::optional<QString> recoverEntry(const QString &entry)
{
    const auto writes = load(entry);
    if (!writes)
        return QCoreApplication::translate("UndoJournal",
                                           "%1 is damaged or from a newer Systole, and was left alone.")
            .arg(entry);

    QStringList restored;
    QStringList kept;
    bool cutShort = false;
    for (const FileWrite &write : *writes) {
        using enum FileWrite::Progress;
        const auto progress = write.progress();
        cutShort |= progress == NotStarted || progress == Torn;
        (progress == ChangedByOthers ? kept : restored).append(write.path);
    }
    if (!cutShort) {
        QFile::remove(entry);
        return std::nullopt;
    }
    if (const auto undone = undoAll(*writes); !undone)
        return QCoreApplication::translate("UndoJournal", "A half-applied change could not be taken back: %1")
            .arg(undone.error().message);

    QFile::remove(entry);
    QString report =
        QCoreApplication::translate(
            "UndoJournal", "Systole ended while it applied a change, so the change was taken back: %1.")
            .arg(namesOf(restored));
    if (!kept.isEmpty())
        report += u' '
            + QCoreApplication::translate("UndoJournal", "Changed since, and so left alone: %1.")
                  .arg(namesOf(kept));
    return report;
}

} // namespace

UndoJournal::UndoJournal(const QString &folder, FileDescriptor lock)
    : m_folder(folder)
    , m_lock(std::move(lock))
{
}

Result<UndoJournal> UndoJournal::lock(const QString &folder)
{
    auto descriptor = lockFolder(folder, LockMode::Exclusive);
    if (!descriptor)
        return fail(descriptor);
    // A running apply holds the lock, so every remaining entry was left by a crash.
    UndoJournal journal(folder, std::move(*descriptor));
    for (const QFileInfo &entry : entriesIn(folder)) {
        if (entry.suffix() != u"cbor") // The crash happened while saving the entry, before any write.
            QFile::remove(entry.filePath());
        else if (const auto report = recoverEntry(entry.filePath()))
            journal.m_recoveryReports.append(*report);
    }
    return journal;
}

QStringList UndoJournal::recover(const QString &folder)
{
    if (entriesIn(folder).isEmpty())
        return {};
    const auto journal = lock(folder);
    return journal ? journal->m_recoveryReports : QStringList{journal.error().message};
}

Result<QString> UndoJournal::record(const QList<FileWrite> &writes) const
{
    QString path = u"%1/%2.cbor"_s.arg(m_folder, newId());
    const auto saved = saveFile(path, [&](int descriptor) { return serialise(writes, descriptor, path); });
    if (const auto synced = saved ? syncFolder(m_folder) : saved; !synced) {
        QFile::remove(path);
        return fail(synced);
    }
    return path;
}

Result<void> UndoJournal::perform(const QList<FileWrite> &writes) const
{
    const auto entry = record(writes);
    if (!entry)
        return fail(entry);
    Result<void> outcome = performAll(writes);
    if (const auto undone = outcome ? Result<void>() : undoAll(writes); !undone)
        return fail(
            ErrorKind::Io,
            u"%1. Taking back the files already written failed too (%2); Systole tries again at its next "
            "start."_s.arg(outcome.error().message, undone.error().message));
    QFile::remove(*entry);
    return outcome;
}

} // namespace systole
