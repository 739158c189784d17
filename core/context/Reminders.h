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
Message changedFilesReminder(const QStringList &paths);
Message uncommittedReminder(const Result<QStringList> &changes);
Message conversationRewoundReminder(const QStringList &runningJobs);
Message filesRewoundReminder(const QStringList &paths);
Message draftAppliedReminder(const QStringList &written, const QStringList &corrections);
Message draftDiscardedReminder();

} // namespace systole
