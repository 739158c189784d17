#include "core/draft/HunkAuthors.h"

#include "core/platform/Files.h"
#include "core/protocol/Teammate.h"

#include <QCborMap>
#include <QCborStreamWriter>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int authorsVersion = 1;
constexpr qint64 maxAuthorsBytes = 256 << 20;

bool hasWords(const QByteArray &line)
{
    return std::ranges::any_of(QString::fromUtf8(line), [](QChar each) { return each.isLetterOrNumber(); });
}

/// Blank lines and lone brackets could be anybody's, so they count only if the hunk has nothing else.
QStringList digestsOfLines(const FileChange &change, const Hunk &hunk)
{
    QStringList telling;
    QStringList others;
    for (const Side side : {Side::Before, Side::After}) {
        for (const QByteArray &line : change.linesOn(side).mid(hunk.on(side).start, hunk.on(side).count))
            (hasWords(line) ? telling : others)
                .append((side == Side::Before ? u'-' : u'+') + digestOf(line).first(10));
    }
    return !telling.isEmpty() ? telling : !others.isEmpty() ? others : QStringList{u"file"_s};
}

} // namespace

HunkAuthors::HunkAuthors(const QString &draftFolder)
    : m_file(draftFolder + u"/authors.cbor"_s)
{
    const QCborValue stored =
        QCborValue::fromCbor(readRegularFile(m_file, maxAuthorsBytes).value_or(QByteArray()));
    const QCborMap files = stored[u"version"_s] == authorsVersion ? stored[u"files"_s].toMap() : QCborMap();
    for (const auto &[path, lines] : files) {
        QHash<QString, QString> &authors = m_authors[path.toString()];
        for (const auto &[digest, author] : lines.toMap())
            authors.insert(digest.toString(), author.toString());
    }
}

void HunkAuthors::record(const QString &author, const ChangeSet &changes)
{
    for (const FileChange &change : changes) {
        for (const Hunk &hunk : change.hunks()) {
            for (const QString &digest : digestsOfLines(change, hunk))
                m_authors[change.path()].insert(digest, author);
        }
    }
    save();
}

void HunkAuthors::forget(const QStringList &paths)
{
    if (std::ranges::count_if(paths, [this](const QString &path) { return m_authors.remove(path); }) > 0)
        save();
}

QList<QStringList> HunkAuthors::of(const ChangeSet &changes) const
{
    QList<QStringList> files;
    for (const FileChange &change : m_authors.isEmpty() ? ChangeSet() : changes) {
        const QHash<QString, QString> authors = m_authors.value(change.path());
        QStringList &hunks = files.emplace_back();
        for (const Hunk &hunk : change.hunks()) {
            QStringList names;
            for (const QString &digest : digestsOfLines(change, hunk))
                names.append(authors.value(digest, leadName));
            names.removeDuplicates();
            hunks.append(names.join(u", "));
        }
    }
    return files;
}

void HunkAuthors::save() const
{
    // A QCborMap looks for each key that it gets, so large ones are written as a stream.
    QByteArray bytes;
    QCborStreamWriter writer(&bytes);
    writer.startMap(2);
    writer.append("version"_L1);
    writer.append(authorsVersion);
    writer.append("files"_L1);
    writer.startMap(m_authors.size());
    for (const auto &[path, lines] : m_authors.asKeyValueRange()) {
        writer.append(path);
        writer.startMap(lines.size());
        for (const auto &[digest, author] : lines.asKeyValueRange()) {
            writer.append(digest);
            writer.append(author);
        }
        writer.endMap();
    }
    writer.endMap();
    writer.endMap();
    std::ignore = saveFile(m_file, bytes);
}

} // namespace systole
