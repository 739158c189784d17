#include "core/session/SessionStore.h"

#include "core/base/Text.h"

#include <QCoreApplication>
#include <QDir>
#include <QUuid>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxTitleLength = 60;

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
        const TranscriptFile::Heading heading = TranscriptFile::readHeading(transcriptPath(session.id));
        if (root.isEmpty() || heading.root == root)
            found.append({session.id, heading.root, titleFrom(heading.firstPrompt), session.modified});
    }
    return found;
}

Result<TranscriptFile> SessionStore::open(const QString &id) const
{
    // The id becomes part of a path.
    if (QUuid::fromString(id).toString(QUuid::WithoutBraces) != id || !QFileInfo::exists(transcriptPath(id)))
        return fail(
            ErrorKind::NotFound,
            QCoreApplication::translate("SessionStore", "There is no session with the id %1.").arg(id));
    return TranscriptFile::open(transcriptPath(id));
}

} // namespace systole
