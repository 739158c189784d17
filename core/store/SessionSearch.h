#pragma once

#include "core/store/SessionStore.h"

#include <stop_token>

namespace systole {

/// Returns the sessions whose title or visible chat contains `phrase`, ignoring case, newest first. Blocks on
/// file I/O.
QList<SessionMatch> searchSessions(const SessionStore &store, const QString &phrase, qsizetype limit,
                                   const std::stop_token &stop);

} // namespace systole
