#include "core/session/SessionStore.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/draft/Draft.h"

#include <QCoreApplication>
#include <QDir>
#include <QUuid>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxTitleLength = 60;
constexpr qint64 maxTitleBytes = 4096;

/// An id becomes part of a path.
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

QString titleFrom(const QString &prompt)
{
    return abridged(prompt.left(1000).simplified(), maxTitleLength);
}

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
        if (found.size() == limit)
            break;
        StoredSession described = describe(session.id);
        described.modified = session.modified;
        if (root.isEmpty() || described.root == root)
            found.append(described);
    }
    return found;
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
    return {id,
            heading.root,
            given.isEmpty() ? titleFrom(heading.firstPrompt) : given,
            {},
            QFileInfo::exists(m_locations.draftFolder(id))};
}

Result<void> SessionStore::rename(const QString &id, const QString &title) const
{
    if (!isWellFormed(id) || !QFileInfo::exists(transcriptPath(id)))
        return noSuchSession(id);
    return saveFile(titlePath(id), title.toUtf8() + '\n');
}

bool SessionStore::entitle(const QString &id, const QString &title) const
{
    QFile file(titlePath(id));
    return file.open(QIODevice::WriteOnly | QIODevice::NewOnly) && file.write(title.toUtf8() + '\n') > 0
        && file.flush();
}

Result<void> SessionStore::remove(const QString &id) const
{
    if (!isWellFormed(id))
        return noSuchSession(id);
    const auto lock = TranscriptFile::lock(transcriptPath(id));
    if (!lock && lock.error().kind != ErrorKind::NotFound)
        return fail(lock);
    Draft::remove(m_locations.draftFolder(id));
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
