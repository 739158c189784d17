#pragma once

#include "core/session/SessionStore.h"

#include <stop_token>

namespace systole {

struct SessionMatch {
    StoredSession session;
    QString excerpt; ///< Around the first match; empty if only the title has one.
};

/// The sessions that hold `phrase`, in any case, in their title or in what their chat shows. The latest
/// first. Reads files.
QList<SessionMatch> searchSessions(const SessionStore &store, const QString &phrase, qsizetype limit,
                                   const std::stop_token &stop);

} // namespace systole
