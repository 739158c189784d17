#pragma once

#include "core/protocol/StoredSession.h"
#include "core/settings/Locations.h"
#include "core/transcript/TranscriptFile.h"

#include <QDateTime>

namespace systole {

/// Lists, opens, renames and deletes the sessions stored on disk. The methods block on file I/O.
class SessionStore
{
public:
    explicit SessionStore(const Locations &locations);

    QString transcriptPath(const QString &id) const;

    /// Returns the sessions of the project at `root`, newest first. An empty `root` means every project, and
    /// then pinned sessions are listed beyond the `limit`.
    QList<StoredSession> list(const QString &root, qsizetype limit) const;

    /// Returns the prompts of the project's latest sessions, oldest first. A repeated prompt keeps its last
    /// place.
    QStringList recentPrompts(const QString &root) const;
    /// Reads and locks the session's transcript. Fails if the session is already open.
    Result<TranscriptFile> open(const QString &id) const;

    /// Returns the session's details, leaving `modified` unset.
    StoredSession describe(const QString &id) const;
    /// Records that the session's project has moved to `root`, and returns the project's former roots.
    Result<QStringList> moveTo(const StoredSession &session, const QString &root) const;
    Result<void> rename(const QString &id, const QString &title) const;
    Result<void> setMark(const QString &id, SessionMark mark, bool isSet) const;
    /// Sets a generated title. Returns false if the session already has a title, which is kept, or if the
    /// write fails.
    bool setAutoTitle(const QString &id, const QString &title) const;

    /// Deletes the session with its checkpoints, its draft and its unsent prompt. Fails if the session is
    /// open.
    Result<void> remove(const QString &id) const;

private:
    QString titlePath(const QString &id) const;
    QString markPath(const QString &id, SessionMark mark) const;
    QString movesPath(const QString &id) const;

    Locations m_locations;
};

} // namespace systole
