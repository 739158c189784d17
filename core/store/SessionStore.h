#pragma once

#include "core/protocol/StoredSession.h"
#include "core/settings/Locations.h"
#include "core/transcript/TranscriptFile.h"

#include <QDateTime>

namespace systole {

/// The sessions on disk. All of it reads files.
class SessionStore
{
public:
    explicit SessionStore(const Locations &locations);

    QString transcriptPath(const QString &id) const;

    /// The latest first. An empty `root` stands for every project.
    QList<StoredSession> list(const QString &root, qsizetype limit) const;

    Result<TranscriptFile> open(const QString &id) const;

    /// Without its time.
    StoredSession describe(const QString &id) const;
    /// Notes that the session's project is now at `root`, and returns the other places where it has been.
    Result<QStringList> moveTo(const StoredSession &session, const QString &root) const;
    Result<void> rename(const QString &id, const QString &title) const;
    /// False if it has a title of its own already, which it keeps.
    bool setAutoTitle(const QString &id, const QString &title) const;

    /// With its checkpoints, its draft and its unsent prompt. Fails if it is open.
    Result<void> remove(const QString &id) const;

private:
    QString titlePath(const QString &id) const;
    QString movesPath(const QString &id) const;

    Locations m_locations;
};

} // namespace systole
