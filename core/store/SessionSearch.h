#pragma once

#include "core/store/SessionStore.h"

#include <stop_token>

namespace systole {

/// The sessions that hold `phrase`, in any case, in their title or in what their chat shows. The latest
/// first. Reads files.
QList<SessionMatch> searchSessions(const SessionStore &store, const QString &phrase, qsizetype limit,
                                   const std::stop_token &stop);

} // namespace systole
