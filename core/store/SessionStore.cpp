#include "core/store/SessionStore.h"

#include "core/base/EnumNames.h"
#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/draft/Draft.h"
#include "core/platform/Files.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QUuid>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxTitleBytes = 4096;
constexpr int movesVersion = 1;
constexpr qint64 maxMovesBytes = 1 << 20;

/// A mark is an empty file of this name in the session's folder.
constexpr auto markNames = enumNames<SessionMark>({{SessionMark::Pinned, u"pinned"},
                                                   {SessionMark::Archived, u"archived"},
                                                   {SessionMark::Unread, u"unread"}});

/// Accepts only UUIDs, because an id becomes part of a path.
bool isWellFormed(const QString &id)
{
    return QUuid::fromString(id).toString(QUuid::WithoutBraces) == id;
}

std::unexpected<Error> noSuchSession(const QString &id)
{
    return fail(ErrorKind::NotFound,
                QCoreApplication::translate("SessionStore", "There is no session with the id %1.").arg(id));
}

} // namespace

SessionStore::SessionStore(const Locations &locations)
    : m_locations(locations)
{
}

QString SessionStore::transcriptPath(const QString &id) const
{
    return m_locations.sessionFolder(id) + u"/transcript.jsonl"_s;
}

QList<StoredSession> SessionStore::list(const QString &root, qsizetype limit) const
{
    QList<StoredSession> all;
    for (const QString &id :
         QDir(m_locations.sessionFolder({})).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::NoSort)) {
        if (const QFileInfo file(transcriptPath(id)); file.isFile())
            all.append({.id = id, .modified = file.lastModified()});
    }
    std::ranges::sort(all, std::greater(), &StoredSession::modified);

    QList<StoredSession> found;
    for (const StoredSession &session : std::as_const(all)) {
        if (found.size() >= limit && !root.isEmpty())
            break;
        if (found.size() >= limit && !QFileInfo::exists(markPath(session.id, SessionMark::Pinned)))
            continue;
        StoredSession described = describe(session.id);
        described.modified = session.modified;
        if (root.isEmpty() || described.root == root)
            found.append(described);
    }
    return found;
}

QStringList SessionStore::recentPrompts(const QString &root) const
{
    constexpr qsizetype maxSessions = 50;
    constexpr qsizetype maxPrompts = 500;
    QStringList newestFirst;
    for (const StoredSession &session : list(root, maxSessions)) {
        if (newestFirst.size() < maxPrompts)
            std::ranges::reverse_copy(TranscriptFile::readPrompts(transcriptPath(session.id)),
                                      std::back_inserter(newestFirst));
    }
    newestFirst.removeDuplicates();
    newestFirst.resize(std::min(newestFirst.size(), maxPrompts));
    return {newestFirst.crbegin(), newestFirst.crend()};
}

Result<TranscriptFile> SessionStore::open(const QString &id) const
{
    if (!isWellFormed(id) || !QFileInfo::exists(transcriptPath(id)))
        return noSuchSession(id);
    return TranscriptFile::open(transcriptPath(id));
}

StoredSession SessionStore::describe(const QString &id) const
{
    const TranscriptFile::Heading heading = TranscriptFile::readHeading(transcriptPath(id));
    const QString given =
        decodeText(readRegularFile(titlePath(id), maxTitleBytes).value_or(QByteArray())).simplified();
    const QJsonObject moves =
        objectOfVersion(movesVersion, readRegularFile(movesPath(id), maxMovesBytes).value_or(QByteArray()));
    SessionMarks marks;
    for (const SessionMark mark : {SessionMark::Pinned, SessionMark::Archived, SessionMark::Unread})
        marks.setFlag(mark, QFileInfo::exists(markPath(id, mark)));
    return {id,
            moves[u"root"].toString(heading.root),
            !given.isEmpty()                    ? given
                : heading.firstPrompt.isEmpty() ? titleWithoutPrompt()
                                                : titleFrom(heading.firstPrompt),
            {},
            QFileInfo::exists(m_locations.draftFolder(id)),
            moves[u"formerRoots"].toVariant().toStringList(),
            marks};
}

Result<QStringList> SessionStore::moveTo(const StoredSession &session, const QString &root) const
{
    if (session.root == root || session.root.isEmpty())
        return session.formerRoots;
    QStringList formerRoots = session.formerRoots + QStringList{session.root};
    formerRoots.removeAll(root);
    const auto saved = saveFile(movesPath(session.id),
                                toJson({{u"version"_s, movesVersion},
                                        {u"root"_s, root},
                                        {u"formerRoots"_s, QJsonArray::fromStringList(formerRoots)}}));
    return saved ? Result<QStringList>(formerRoots) : fail(saved);
}

QString SessionStore::movesPath(const QString &id) const
{
    return m_locations.sessionFolder(id) + u"/moved.json"_s;
}

Result<void> SessionStore::rename(const QString &id, const QString &title) const
{
    if (!isWellFormed(id) || !QFileInfo::exists(transcriptPath(id)))
        return noSuchSession(id);
    return saveFile(titlePath(id), title.toUtf8() + '\n');
}

Result<void> SessionStore::setMark(const QString &id, SessionMark mark, bool isSet) const
{
    if (!isWellFormed(id) || !QFileInfo::exists(transcriptPath(id)))
        return noSuchSession(id);
    if (isSet)
        return saveFile(markPath(id, mark), QByteArray());
    QFile::remove(markPath(id, mark));
    return {};
}

QString SessionStore::markPath(const QString &id, SessionMark mark) const
{
    return m_locations.sessionFolder(id) + u'/' + markNames.name(mark);
}

bool SessionStore::setAutoTitle(const QString &id, const QString &title) const
{
    QFile file(titlePath(id));
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly))
        return false;
    const bool isWritten = writeAll(file.handle(), title.toUtf8() + '\n', file.fileName()).has_value();
    if (!isWritten)
        file.remove();
    return isWritten;
}

Result<void> SessionStore::remove(const QString &id) const
{
    if (!isWellFormed(id))
        return noSuchSession(id);
    const auto lock = TranscriptFile::lock(transcriptPath(id));
    if (!lock && lock.error().kind != ErrorKind::NotFound)
        return fail(lock);
    if (auto removed = Draft::remove(m_locations.draftFolder(id)); !removed)
        return removed;
    removeTree(m_locations.sessionFolder(id) + u"/team"_s); // Drafts have folders without permissions.
    for (const QString &folder : {m_locations.unsentPromptFolder(id), m_locations.sessionFolder(id)}) {
        if (!QDir(folder).removeRecursively())
            return fail(
                ErrorKind::Io,
                QCoreApplication::translate("SessionStore", "Not all of %1 could be deleted.").arg(folder));
    }
    return {};
}

QString SessionStore::titlePath(const QString &id) const
{
    return m_locations.sessionFolder(id) + u"/title.txt"_s;
}

} // namespace systole
