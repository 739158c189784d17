#include "core/draft/DraftIndex.h"

#include "core/changes/Merge.h"
#include "core/platform/Files.h"

#include <QCborArray>
#include <QCborMap>
#include <QCoreApplication>
#include <QDateTime>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int formatVersion = 1;

QCborValue stateCbor(const StoredState &state)
{
    return QCborArray{fileKindNames.name(state.kind), state.blob,
                      state.mode ? QCborValue(*state.mode) : QCborValue(nullptr)};
}

StoredState readState(const QCborValue &cbor)
{
    return {fileKindNames.value(cbor[0].toString()).value_or(FileState::Kind::Missing), cbor[1].toString(),
            cbor[2].isInteger() ? std::optional<int>(cbor[2].toInteger()) : std::nullopt};
}

std::optional<FileState> mergeStored(const StoredState &base, const FileState &ours,
                                     const StoredState &theirs, const BlobStore &blobs)
{
    const auto baseState = blobs.get(base);
    const auto theirState = blobs.get(theirs);
    return baseState && theirState ? mergeStates(*baseState, ours, *theirState) : std::nullopt;
}

} // namespace

std::optional<FileState> DraftIndex::Entry::mergedWith(const FileState &real, const BlobStore &blobs) const
{
    if (auto merged = original ? mergeStored(original->base, real, original->drafted, blobs) : std::nullopt)
        return merged;
    return base ? mergeStored(*base, real, drafted, blobs) : std::nullopt;
}

void DraftIndex::Entry::amendOriginal(const StoredState &next, const BlobStore &blobs)
{
    if (!original)
        return;
    const auto ours = blobs.get(next);
    const auto merged = ours ? mergeStored(drafted, *ours, original->drafted, blobs) : std::nullopt;
    if (const auto stored = merged ? blobs.put(*merged) : fail(ErrorKind::Conflict, {}))
        original->drafted = *stored;
    else
        original.reset(); // The agent has rewritten the conflicting lines, and its newer work wins.
}

QString DraftIndex::identityOf(const QString &folder)
{
    return u"%1 %2"_s.arg(FileSignature::at(folder).inode)
        .arg(QFileInfo(folder).birthTime().toMSecsSinceEpoch());
}

std::optional<qint64> DraftIndex::ignoredSinceAt(QString path) const
{
    while (!path.isEmpty() && !ignoredSince.contains(path))
        path.truncate(path.lastIndexOf(u'/'));
    return path.isEmpty() ? std::nullopt : std::optional(ignoredSince.value(path));
}

Result<DraftIndex> DraftIndex::load(const QString &path, const QString &root)
{
    const auto bytes = readRegularFile(path, std::numeric_limits<qint64>::max());
    if (!bytes)
        return bytes.error().kind == ErrorKind::NotFound ? Result<DraftIndex>() : fail(bytes);
    const QCborValue stored = QCborValue::fromCbor(*bytes);
    if (stored["version"_L1].toInteger() != formatVersion)
        return fail(
            ErrorKind::Unavailable,
            QCoreApplication::translate("DraftIndex", "%1 is damaged or from a newer Systole.").arg(path));

    DraftIndex index{.scannedNs = stored["surveyed"_L1].toInteger(),
                     .rootIdentity = stored["root"_L1].toString()};
    for (const QCborValue entry : stored["entries"_L1].toArray()) {
        const QCborValue base = entry["base"_L1];
        const QCborValue original = entry["original"_L1];
        index.entries.insert(
            root + entry["path"_L1].toString(),
            {base.isArray() ? std::optional(readState(base)) : std::nullopt, readState(entry["drafted"_L1]),
             entry["hidesBelow"_L1].toBool(), entry["byTool"_L1].toBool(),
             original.isArray()
                 ? std::optional<Entry::Change>({readState(original[0]), readState(original[1])})
                 : std::nullopt});
    }
    for (const auto &[file, since] : stored["ignored"_L1].toMap())
        index.ignoredSince.insert(root + file.toString(), since.toInteger());
    return index;
}

Result<void> DraftIndex::save(const QString &path, const QString &root) const
{
    QCborArray list;
    for (const auto &[file, entry] : entries.asKeyValueRange())
        list.append(QCborMap{{u"path"_s, file.sliced(root.size())},
                             {u"base"_s, entry.base ? stateCbor(*entry.base) : QCborValue(nullptr)},
                             {u"drafted"_s, stateCbor(entry.drafted)},
                             {u"hidesBelow"_s, entry.hidesBelow},
                             {u"byTool"_s, entry.byTool},
                             {u"original"_s,
                              entry.original ? QCborValue(QCborArray{stateCbor(entry.original->base),
                                                                     stateCbor(entry.original->drafted)})
                                             : QCborValue(nullptr)}});
    QCborMap ignored;
    for (const auto &[file, since] : ignoredSince.asKeyValueRange())
        ignored.insert(file.sliced(root.size()), since);
    const QCborMap stored{{u"version"_s, formatVersion},
                          {u"surveyed"_s, scannedNs},
                          {u"root"_s, rootIdentity},
                          {u"entries"_s, list},
                          {u"ignored"_s, ignored}};
    return saveFile(path, stored.toCborValue().toCbor());
}

} // namespace systole
