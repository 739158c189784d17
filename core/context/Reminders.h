#pragma once

#include "core/conversation/Message.h"
#include "core/git/GitState.h"
#include "core/permissions/Policy.h"

#include <QDate>

namespace systole {

// What changes during a session is appended to the conversation, since changing the system prompt would cost
// the cache and the model's thinking.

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
