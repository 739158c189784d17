#pragma once

#include "core/protocol/StoredSession.h"
#include "core/store/Project.h"
#include "core/transcript/TranscriptFile.h"

namespace systole {

/// A session that is ready to start: its project is loaded, and its transcript file, if one exists, is read
/// and locked.
struct SessionPlan {
    SessionChoice::Kind kind = SessionChoice::Kind::New;
    QString id;
    Project project;
    /// The transcript file, which the session takes over. The pointer is shared because futures copy values.
    std::shared_ptr<TranscriptFile> file;
    QString title; ///< Empty for a new session.
    /// The server address that the session last used, if its provider has a different address. Otherwise
    /// empty.
    QString previousOrigin;
    QStringList formerRoots; ///< The folders where the project was before it was moved.
    SessionMarks marks;
};

/// Prepares the new or stored session that `choice` describes. Blocks on file I/O.
Result<SessionPlan> planSession(const SessionChoice &choice, const Locations &locations,
                                const SettingsOverrides &overrides);

} // namespace systole
