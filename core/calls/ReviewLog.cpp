#include "core/calls/ReviewLog.h"

#include "core/base/EnumNames.h"
#include "core/base/Overloaded.h"
#include "core/platform/Files.h"

#include <QCborArray>
#include <QCborMap>
#include <QCborStreamReader>
#include <QCoreApplication>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int logVersion = 1;
constexpr int maxOutdatedEntries = 200;
constexpr auto choiceNames = enumNames<HunkChoice>(
    {{HunkChoice::Accept, u"accept"}, {HunkChoice::Reject, u"reject"}, {HunkChoice::Later, u"later"}});

constexpr auto authorNames = enumNames<Remark::Author>({{Remark::Author::User, u"user"},
                                                        {Remark::Author::Model, u"model"},
                                                        {Remark::Author::Reviewer, u"reviewer"}});

QCborValue linesToCbor(const std::optional<QByteArrayList> &lines)
{
    return lines ? QCborValue(lines->join()) : QCborValue(nullptr);
}

std::optional<QByteArrayList> linesFromCbor(const QCborValue &value)
{
    return value.isByteArray() ? std::optional(splitLines(value.toByteArray())) : std::nullopt;
}

QCborMap mapOf(const ReviewLog::MarkedHunk &hunk)
{
    const HunkProgress &progress = hunk.progress;
    return {{u"type"_s, u"hunk"_s},
            {u"path"_s, hunk.path},
            {u"base"_s, hunk.base},
            {u"start"_s, hunk.replaced.start},
            {u"count"_s, hunk.replaced.count},
            {u"lines"_s, linesToCbor(hunk.lines)},
            {u"effect"_s, hunk.effect},
            {u"choice"_s, progress.choice ? choiceNames.name(*progress.choice) : QString()},
            {u"rewrite"_s, linesToCbor(progress.rewrite)},
            {u"seen"_s, progress.isSeen},
            {u"new"_s, progress.isNew},
            {u"seenLines"_s, linesToCbor(progress.seenLines)}};
}

QCborMap mapOf(const LineComment &comment)
{
    QCborArray remarks;
    for (const Remark &remark : comment.remarks)
        remarks.append(QCborMap{{u"author"_s, authorNames.name(remark.author)}, {u"text"_s, remark.text}});
    return {{u"isBefore"_s, comment.line.side == Side::Before},
            {u"line"_s, comment.line.index},
            {u"lineCount"_s, comment.lineCount},
            {u"quote"_s, comment.quote},
            {u"text"_s, comment.text},
            {u"remarks"_s, remarks},
            {u"id"_s, comment.id},
            {u"number"_s, comment.number}};
}

LineComment commentIn(const QCborValue &item)
{
    QList<Remark> remarks;
    for (const QCborValue remark : item["remarks"_L1].toArray())
        remarks.append({authorNames.value(remark["author"_L1].toString()).value_or(Remark::Author::Model),
                        remark["text"_L1].toString()});
    return {
        .line = {item["isBefore"_L1].toBool() ? Side::Before : Side::After, int(item["line"_L1].toInteger())},
        .quote = item["quote"_L1].toString(),
        .text = item["text"_L1].toString(),
        .lineCount = int(item["lineCount"_L1].toInteger(1)),
        .remarks = remarks,
        .id = item["id"_L1].toString(),
        .number = int(item["number"_L1].toInteger())};
}

QCborMap mapOf(const ReviewLog::Comments &file)
{
    QCborArray comments;
    for (const LineComment &comment : file.comments)
        comments.append(mapOf(comment));
    return {{u"type"_s, u"comments"_s},
            {u"path"_s, file.path},
            {u"before"_s, file.before},
            {u"after"_s, file.after},
            {u"comments"_s, comments}};
}

QCborMap mapOf(const ReviewLog::Note &note)
{
    return {{u"type"_s, u"note"_s}, {u"text"_s, note.text}};
}

std::optional<ReviewLog::Entry> entryIn(const QCborValue &item)
{
    const QString type = item["type"_L1].toString();
    const QString path = item["path"_L1].toString();
    if (type == u"hunk")
        return ReviewLog::MarkedHunk{path,
                                     item["base"_L1].toString(),
                                     {int(item["start"_L1].toInteger()), int(item["count"_L1].toInteger())},
                                     splitLines(item["lines"_L1].toByteArray()),
                                     item["effect"_L1].toString(),
                                     {choiceNames.value(item["choice"_L1].toString()),
                                      linesFromCbor(item["rewrite"_L1]), item["seen"_L1].toBool(),
                                      item["new"_L1].toBool(), linesFromCbor(item["seenLines"_L1])}};
    if (type == u"note")
        return ReviewLog::Note{item["text"_L1].toString()};
    if (type != u"comments")
        return std::nullopt;
    ReviewLog::Comments file{path, item["before"_L1].toString(), item["after"_L1].toString()};
    for (const QCborValue each : item["comments"_L1].toArray())
        file.comments.append(commentIn(each));
    return file;
}

/// Returns true if `later` only continues the typing of the note or of a comment in `earlier`.
bool supersedes(const ReviewLog::Entry &later, const ReviewLog::Entry &earlier)
{
    const auto *now = std::get_if<ReviewLog::Comments>(&later);
    const auto *before = std::get_if<ReviewLog::Comments>(&earlier);
    if (now && before)
        return now->path == before->path && now->comments.size() == before->comments.size();
    return std::holds_alternative<ReviewLog::Note>(later) && std::holds_alternative<ReviewLog::Note>(earlier);
}

QByteArray encodeItems(const QStringList &digests, const QHash<QString, QByteArray> &texts,
                       const QList<ReviewLog::Entry> &entries)
{
    QByteArray bytes;
    for (const QString &digest : digests)
        bytes += QCborMap{{u"type"_s, u"text"_s}, {u"digest"_s, digest}, {u"bytes"_s, texts.value(digest)}}
                     .toCborValue()
                     .toCbor();
    for (const ReviewLog::Entry &entry : entries)
        bytes += std::visit([](const auto &each) { return mapOf(each); }, entry).toCborValue().toCbor();
    return bytes;
}

} // namespace

ReviewLog::ReviewLog(const QString &path)
    : m_path(path)
{
}

const QList<ReviewLog::Entry> &ReviewLog::entries()
{
    load();
    return m_entries;
}

void ReviewLog::load()
{
    if (std::exchange(m_isLoaded, true))
        return;
    const QByteArray bytes =
        readRegularFile(m_path, std::numeric_limits<qint64>::max()).value_or(QByteArray());
    m_needsRewrite = bytes.isEmpty();
    for (qsizetype offset = 0; offset < bytes.size() && !m_needsRewrite && !m_isFromNewerVersion;) {
        QCborParserError outcome;
        const QCborValue item =
            QCborValue::fromCbor(bytes.constData() + offset, bytes.size() - offset, &outcome);
        QCborStreamReader reader(bytes.constData() + offset, bytes.size() - offset);
        m_needsRewrite = outcome.error != QCborError::NoError || !reader.next();
        offset += reader.currentOffset();
        m_isFromNewerVersion = item["version"_L1].toInteger() > logVersion;
        if (m_needsRewrite)
            break;
        if (item["type"_L1].toString() == u"text")
            m_texts.insert(item["digest"_L1].toString(), item["bytes"_L1].toByteArray());
        else if (const auto entry = entryIn(item))
            m_entries.append(*entry);
    }
}

QString ReviewLog::addText(const QByteArray &text)
{
    load();
    QString digest = digestOf(text).first(32);
    if (!m_texts.contains(digest)) {
        m_texts.insert(digest, qCompress(text, 1));
        m_unsavedTexts.append(digest);
    }
    return digest;
}

Result<void> ReviewLog::append(const QList<Entry> &entries)
{
    load();
    if (!entries.isEmpty() && !m_entries.isEmpty() && supersedes(entries.first(), m_entries.constLast())) {
        m_entries.removeLast();
        ++m_outdatedEntries;
    }
    m_entries += entries;
    if (m_needsRewrite || m_outdatedEntries > maxOutdatedEntries || m_isFromNewerVersion || m_path.isEmpty())
        return rewrite(m_entries);
    QFile file(m_path);
    const QByteArray bytes = encodeItems(std::exchange(m_unsavedTexts, {}), m_texts, entries);
    m_needsRewrite = !file.open(QIODevice::Append | QIODevice::ExistingOnly)
        || file.write(bytes) != bytes.size() || !file.flush();
    return m_needsRewrite ? rewrite(m_entries) : Result<void>();
}

Result<void> ReviewLog::rewrite(const QList<Entry> &entries)
{
    load();
    m_entries = entries;
    m_outdatedEntries = 0;
    QSet<QString> used;
    for (const Entry &entry : entries)
        std::visit(Overloaded{[&used](const MarkedHunk &hunk) { used << hunk.base; },
                              [&used](const Comments &file) { used << file.before << file.after; },
                              [](const Note &) {}},
                   entry);
    m_texts.removeIf(
        [&used](QHash<QString, QByteArray>::iterator text) { return !used.contains(text.key()); });
    m_unsavedTexts.clear();
    if (m_isFromNewerVersion)
        return fail(ErrorKind::Unavailable,
                    QCoreApplication::translate("ReviewLog", "%1 is from a newer Systole.").arg(m_path));
    m_needsRewrite = true;
    if (m_path.isEmpty() || entries.isEmpty()) {
        QFile::remove(m_path);
        return {};
    }
    Result<void> saved = makePrivateFolder(QFileInfo(m_path).path());
    if (saved)
        saved = saveFile(m_path,
                         QCborMap{{u"version"_s, logVersion}}.toCborValue().toCbor()
                             + encodeItems(m_texts.keys(), m_texts, entries));
    m_needsRewrite = !saved;
    return saved;
}

} // namespace systole
