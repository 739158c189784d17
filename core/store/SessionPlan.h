#pragma once

#include "core/store/Project.h"
#include "core/transcript/TranscriptFile.h"

namespace systole {

/// Which session the user wants.
struct SessionChoice {
    enum class Kind { New, AfterClear, Latest, Stored };

    Kind kind = Kind::New;
    QString folder; ///< A stored session may go without, and then opens in its own.
    QString id;
    std::optional<ModelName> model; ///< For a new one, in place of what the settings and the flags say.
};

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
