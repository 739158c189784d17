#pragma once

#include "core/conversation/ModelName.h"
#include "core/protocol/HostPath.h"

#include <QDateTime>
#include <QStringList>

#include <optional>

namespace systole {

/// Says which session the user wants to open. In the window, `folder` and `id` are each a HostPath.
struct SessionChoice {
    /// AfterClear is a new session that /clear starts. Latest is the newest stored session in `folder`.
    enum class Kind { New, AfterClear, Latest, Stored };

    Kind kind = Kind::New;
    QString folder; ///< May be empty for a stored session, which then opens in its own folder.
    QString id; ///< Used only with Kind::Stored.
    std::optional<ModelName> model; ///< For a new session, overrides the settings and the command line.
    /// If true, a stored session gets back its model, effort and mode, unless the command line names others.
    bool keepsChoices = false;
    QString host() const { return hostOf(id.isEmpty() ? folder : id); }
};

/// What the session list remembers about a session.
enum class SessionMark { Pinned = 1, Archived = 2, Unread = 4 };
using SessionMarks = QFlags<SessionMark>;

/// Describes a session that is saved on disk.
struct StoredSession {
    QString id;
    QString root;
    QString title;
    QDateTime modified;
    bool hasDraft = false;
    QStringList formerRoots; ///< Where the project was before it was moved.
    SessionMarks marks;
};

struct SessionMatch {
    StoredSession session;
    QString excerpt; ///< The text around the first match. Empty if only the title matches.
};

/// Returns true if `folder` is opened as a project when Systole starts there without an argument. A desktop
/// launcher starts in the root or the home folder, and the agent reads every file in a project without
/// asking.
bool isProjectByDefault(const QString &folder);

/// Returns a title for a session that began with `prompt`.
QString titleFrom(const QString &prompt);

/// Returns the title of a session that has no prompt yet, in which the user has run something.
QString titleWithoutPrompt();

} // namespace systole
