#pragma once

#include "core/protocol/StoredSession.h"
#include "core/store/Project.h"
#include "core/transcript/TranscriptFile.h"

namespace systole {

/// A session that is ready to start: its project is read, and its file, if it has one, is read and locked.
struct SessionPlan {
    SessionChoice::Kind kind = SessionChoice::Kind::New;
    QString id;
    Project project;
    /// The session takes it over. Shared, since futures copy their values.
    std::shared_ptr<TranscriptFile> file;
    QString title; ///< Empty for a new session.
    QString lostOrigin; ///< Where it was held, if its provider no longer leads there.
    QStringList formerRoots; ///< Where the project was before it was moved.
};

/// Reads files.
Result<SessionPlan> planSession(const SessionChoice &choice, const Locations &locations,
                                const SettingsOverrides &overrides);

} // namespace systole
