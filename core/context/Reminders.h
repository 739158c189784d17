#pragma once

#include "core/conversation/Message.h"
#include "core/git/GitState.h"
#include "core/permissions/Policy.h"

#include <QDate>

namespace systole {

// Reminders tell the model about state that changes during a session. They are appended to the conversation,
// since changing the system prompt would invalidate the prompt cache and the model's thinking blocks.

Message dateReminder(QDate today);
Message modeReminder(const Policy &policy);
Message sandboxReminder(const Policy &policy);
Message gitReminder(const Result<GitState> &state);
/// `paths` are the files that the user or a command has changed since the model last saw them.
Message changedFilesReminder(const QStringList &paths);
/// `changes` lists what was uncommitted when the session began.
Message uncommittedReminder(const Result<QStringList> &changes);
Message conversationRewoundReminder(const QStringList &runningJobs);
Message filesRewoundReminder(const QStringList &paths);
Message rewindUndoneReminder(const QStringList &paths);
/// `written` lists the files that reached the project. `corrections` has a description for each file in which
/// the user rejected or rewrote a hunk.
Message draftAppliedReminder(const QStringList &written, const QStringList &corrections,
                             const QStringList &postponed = {});
Message pendingRewritesReminder(const QStringList &rewrites);
Message draftDiscardedReminder();

} // namespace systole
