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

// Version 3 adds moves. An entry without moves is saved as version 2.
constexpr int versionWithoutMoves = 2;
constexpr int versionWithMoves = 3;

struct JournalEntry {
    QList<FileWrite> writes;
    FileMoves moves;

    /// Removals come first and additions last, because the writes remove and create the folders around them.
    Result<void> perform() const
    {
        Result<void> outcome = performAll(moves.removals);
        outcome = outcome ? performAll(writes) : outcome;
        return outcome ? performAll(moves.additions) : outcome;
    }

    Result<void> undo() const
    {
        Result<void> outcome;
        for (const Result<void> &step : {undoAll(moves.additions), undoAll(writes), undoAll(moves.removals)})
            outcome = step ? outcome : step;
        return outcome;
    }
};

QCborArray movesToCbor(const QList<FileMove> &moves)
{
    QCborArray array;
    for (const FileMove &move : moves)
        array.append(
            QCborArray{move.from, move.to, qint64(move.inode), QCborArray::fromStringList(move.newFolders)});
    return array;
}

QList<FileMove> movesFromCbor(const QCborValue &array)
{
    QList<FileMove> moves;
    for (const QCborValue move : array.toArray())
        moves.append({move[0].toString(), move[1].toString(), quint64(move[2].toInteger()),
                      move[3].toVariant().toStringList()});
    return moves;
}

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
Result<void> serialise(const QList<FileWrite> &writes, const FileMoves &moves, int descriptor,
                       const QString &path)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QCborStreamWriter writer(&buffer);
    const auto drain = [&] {
        buffer.seek(0);
        return writeAll(descriptor, std::exchange(buffer.buffer(), {}), path);
    };
    writer.startMap(moves.isEmpty() ? 2 : 5);
    writer.append("version"_L1);
    writer.append(moves.isEmpty() ? versionWithoutMoves : versionWithMoves);
    if (!moves.isEmpty()) {
        writer.append("removals"_L1);
        movesToCbor(moves.removals).toCborValue().toCbor(writer);
        writer.append("additions"_L1);
        movesToCbor(moves.additions).toCborValue().toCbor(writer);
        writer.append("staging"_L1);
        writer.append(moves.stagingFolder);
    }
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

std::optional<JournalEntry> load(const QString &path)
{
    const auto bytes = readRegularFile(path, std::numeric_limits<qint64>::max());
    const QCborValue entry = QCborValue::fromCbor(bytes.value_or(QByteArray()));
    if (const qint64 version = entry["version"_L1].toInteger();
        version != versionWithoutMoves && version != versionWithMoves)
        return std::nullopt;
    QList<FileWrite> writes;
    for (const QCborValue file : entry["files"_L1].toArray())
        writes.append({file["path"_L1].toString(), readState(file, u"before"_s), readState(file, u"after"_s),
                       file["newFolders"_L1].toVariant().toStringList()});
    return JournalEntry{writes,
                        {movesFromCbor(entry["removals"_L1]), movesFromCbor(entry["additions"_L1]),
                         entry["staging"_L1].toString()}};
}

/// Undoes the entry's writes if they were interrupted. Returns a message for the user, or nullopt if the
/// writes were complete.
std::optional<QString> recoverEntry(const QString &entry)
{
    const auto loaded = load(entry);
    if (!loaded)
        return QCoreApplication::translate("UndoJournal",
                                           "%1 is damaged or from a newer Systole, and was left alone.")
            .arg(entry);

    QStringList restored;
    QStringList kept;
    bool cutShort = false;
    for (const FileWrite &write : loaded->writes) {
        using enum FileWrite::Progress;
        const auto progress = write.progress();
        cutShort |= progress == NotStarted || progress == Torn;
        (progress == ChangedByOthers ? kept : restored).append(write.path);
    }
    for (const FileMove &move : loaded->moves.removals + loaded->moves.additions)
        cutShort |= move.isPending();
    for (const FileMove &move : loaded->moves.removals)
        restored.append(move.from);
    for (const FileMove &move : loaded->moves.additions)
        restored.append(move.to);
    restored.removeDuplicates();

    if (const auto undone = cutShort ? loaded->undo() : Result<void>(); !undone)
        return QCoreApplication::translate("UndoJournal", "A half-applied change could not be taken back: %1")
            .arg(undone.error().message);
    QFile::remove(entry);
    if (!loaded->moves.stagingFolder.isEmpty())
        removeTree(loaded->moves.stagingFolder);
    if (!cutShort)
        return std::nullopt;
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

Result<QString> UndoJournal::record(const QList<FileWrite> &writes, const FileMoves &moves) const
{
    QString path = u"%1/%2.cbor"_s.arg(m_folder, newId());
    const auto saved =
        saveFile(path, [&](int descriptor) { return serialise(writes, moves, descriptor, path); });
    if (const auto synced = saved ? syncFolder(m_folder) : saved; !synced) {
        QFile::remove(path);
        return fail(synced);
    }
    return path;
}

Result<void> UndoJournal::perform(const QList<FileWrite> &writes, const FileMoves &moves) const
{
    const auto entry = record(writes, moves);
    if (!entry)
        return fail(entry);
    const JournalEntry steps{writes, moves};
    Result<void> outcome = steps.perform();
    if (const auto undone = outcome ? Result<void>() : steps.undo(); !undone)
        return fail(
            ErrorKind::Io,
            u"%1. Taking back the files already written failed too (%2); Systole tries again at its next "
            "start."_s.arg(outcome.error().message, undone.error().message));
    QFile::remove(*entry);
    return outcome;
}

} // namespace systole
