#include "core/workspace/UndoJournal.h"

#include "core/base/Files.h"
#include "core/base/NewId.h"

#include <QCborArray>
#include <QCborMap>
#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int formatVersion = 2;

/// Version 1 has only the bytes, or null for a missing file.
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
    return {fileKindNames.value(file[QString(key + u"Kind"_s)].toString())
                .value_or(file[key].isNull() ? FileState::Kind::Missing : FileState::Kind::File),
            file[key].toByteArray(), mode.isInteger() ? std::optional<int>(mode.toInteger()) : std::nullopt};
}

QByteArray serialise(const QList<FileWrite> &writes)
{
    QCborArray files;
    for (const FileWrite &write : writes) {
        QCborMap file{{u"path"_s, write.path},
                      {u"newFolders"_s, QCborArray::fromStringList(write.newFolders)}};
        writeState(file, u"before"_s, write.before);
        writeState(file, u"after"_s, write.after);
        files.append(file);
    }
    return QCborMap{{u"version"_s, formatVersion}, {u"files"_s, files}}.toCborValue().toCbor();
}

std::optional<QList<FileWrite>> load(const QString &path)
{
    const auto bytes = readRegularFile(path, std::numeric_limits<qint64>::max());
    const QCborValue entry = QCborValue::fromCbor(bytes.value_or(QByteArray()));
    if (const qint64 version = entry["version"_L1].toInteger(); version < 1 || version > formatVersion)
        return std::nullopt;
    QList<FileWrite> writes;
    for (const QCborValue file : entry["files"_L1].toArray())
        writes.append({file["path"_L1].toString(), readState(file, u"before"_s), readState(file, u"after"_s),
                       file["newFolders"_L1].toVariant().toStringList()});
    return writes;
}

/// Returns a report if the entry's apply was cut short.
std::optional<QString> settle(const QString &entry)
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
            .arg(restored.join(u", "));
    if (!kept.isEmpty())
        report += u' '
            + QCoreApplication::translate("UndoJournal", "Changed since, and so left alone: %1.")
                  .arg(kept.join(u", "));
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
    return UndoJournal(folder, std::move(*descriptor));
}

QStringList UndoJournal::recover(const QString &folder)
{
    const auto entries = [&folder] {
        return QDir(folder).entryInfoList({u"*.cbor"_s}, QDir::Files, QDir::Time);
    };
    if (entries().isEmpty())
        return {};
    // An apply that is under way holds the lock, and has removed its entry by the time that we get it.
    const auto journal = lock(folder);
    if (!journal)
        return {journal.error().message};
    QStringList reports;
    for (const QFileInfo &entry : entries()) {
        if (const auto report = settle(entry.filePath()))
            reports.append(*report);
    }
    return reports;
}

Result<QString> UndoJournal::record(const QList<FileWrite> &writes) const
{
    QString path = u"%1/%2.cbor"_s.arg(m_folder, newId());
    if (const auto saved = saveFile(path, serialise(writes)); !saved)
        return fail(saved);
    ::fsync(m_lock.get()); // Makes the entry's name last too.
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
