#pragma once

#include "core/base/Clock.h"
#include "core/changes/ChangeSet.h"
#include "core/conversation/Annotations.h"
#include "core/conversation/Prompt.h"

namespace systole {

/// A point that a session can be rewound to: the moment just before a user message or before a rewind.
struct RewindPoint {
    QString id;
    Milliseconds time{};
    Prompt prompt; ///< The user message that follows this point. Empty if `rewind` is set.
    std::optional<Rewind> rewind; ///< The rewind that follows this point, if it is not a message.
    QString lastRecord; ///< The id of the last record before this point. Empty at the conversation's start.
};

/// Says how Systole learned of a file change.
enum class ChangeSource {
    Edit,
    Rewind,
    Command, ///< The change was detected while a command ran, so the user may have made it.
    /// The change was detected while a background job, another session or the user's git was active, or after
    /// a crash. It is just as likely that someone else made the change.
    Background
};

/// Lists the changes that undo everything that a session has done to files since a rewind point.
struct RewindPlan {
    struct Item {
        enum class Fit {
            Exact,
            Merged, ///< The user has since edited the file, and the rewind keeps those edits.
            Conflict ///< The user has since edited the file, and the rewind would lose those edits.
        };

        FileChange change;
        Fit fit = Fit::Exact;
        ChangeSource source = ChangeSource::Edit; ///< The least certain source among the file's changes.
        bool ignored = false;

        /// True if the contents may have been moved here from a path that checkpoints do not cover.
        bool mayBeOnlyCopy = false;
        bool startsSelected = true;
    };

    QString id; ///< The id by which request::RewindTo refers to this plan, which the engine keeps.
    QList<Item> items;
    ChangeSet folders; ///< Folder changes, which are applied together with the selected items inside them.
    /// Paths that checkpoints do not cover, and that a rewind therefore cannot restore.
    QStringList uncovered;
    QStringList lost; ///< Changed files whose old contents are not stored any more, or that cannot be read.
    bool isWithinLog = true; ///< False if the rewind point is older than the change log.

    bool jobsChangedFiles = false; ///< True if a change since the point has ChangeSource::Background.
    /// True if there is a draft, but the plan applies to the project's real files.
    bool bypassesDraft = false;

    /// Returns the changes for the selected items, in an order in which they can be written.
    ChangeSet changesFor(const QList<bool> &selected) const;
};

} // namespace systole
