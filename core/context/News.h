#pragma once

#include "core/conversation/Message.h"
#include "core/git/GitState.h"
#include "core/permissions/Policy.h"

#include <QDate>

namespace systole {

// What changes during a session is appended to the conversation, since changing the system prompt would cost
// the cache and the model's thinking.

Message dateNews(QDate today);
Message modeNews(const Policy &policy);
Message sandboxNews(const Policy &policy);
Message gitNews(const Result<GitState> &state);
Message changedFilesNews(const QStringList &paths);
Message uncommittedNews(const Result<QStringList> &changes);
Message conversationRewoundNews(const QStringList &runningJobs);
Message filesRewoundNews(const QStringList &paths);
Message draftAppliedNews(const QStringList &written, const QStringList &corrections);
Message draftDiscardedNews();

} // namespace systole
