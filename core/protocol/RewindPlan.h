#pragma once

#include "core/base/Clock.h"
#include "core/changes/ChangeSet.h"
#include "core/conversation/Annotations.h"
#include "core/conversation/Prompt.h"

namespace systole {

/// The moment just before one of the user's messages, or before a rewind.
struct RewindPoint {
    QString id;
    Milliseconds time{};
    Prompt prompt;
    std::optional<Rewind> rewind;
    QString lastRecord; ///< Where the conversation ended then; empty at its start.
};

/// How a change came to be known.
enum class ChangeSource {
    Edit,
    Rewind,
    Command, ///< Seen while a command ran, so it may be the user's own.
    /// Seen beside a background job, another session or the user's git, or after a crash. It is as likely
    /// somebody else's.
    Background
};

/// What it takes to undo all that a session has done to files since a mark.
struct RewindPlan {
    struct Item {
        enum class Fit {
            Exact,
            Merged, ///< The user has changed the file since, and that is kept.
            Conflict ///< The user has changed the file since, and that would be lost.
        };

        FileChange change;
        Fit fit = Fit::Exact;
        ChangeSource source = ChangeSource::Edit; ///< The least certain among its changes.
        bool ignored = false;

        bool mayBeOnlyCopy = false;
        bool startsSelected = true;
    };

    QString id; ///< The engine keeps the plan, and a request to rewind names it by this.
    QList<Item> items;
    ChangeSet folders; ///< They come and go with the items inside them.
    QStringList uncovered;
    QStringList lost; ///< Changed, but their old bytes are no longer kept, or they cannot be read now.
    bool reachesBack = true; ///< If not, the mark is older than the log.

    bool jobsChangedFiles = false;
    bool bypassesDraft = false; ///< There is a draft, but this is for the project's own files.

    /// The changes for the items that are selected, in an order in which they can be made.
    ChangeSet changesFor(const QList<bool> &selected) const;
};

} // namespace systole
