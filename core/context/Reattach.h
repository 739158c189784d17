#pragma once

#include "core/conversation/Todo.h"
#include "core/permissions/Policy.h"
#include "core/transcript/Transcript.h"

namespace systole {

// What the model gets back after a compaction, so that it can go on without looking everything up again.

/// The files that the agent read or changed, the latest first, as it named them.
QStringList latestFiles(const QList<Record> &records);

/// The list as the last TodoWrite left it.
QList<Todo> latestTodos(const QList<Record> &records);

Message todoNote(const QList<Todo> &todos);

std::optional<Message> planNote(const QList<Record> &records);

/// What a skill has told the model.
Message skillNote(const QString &name, const QString &text);

/// For the skills that were loaded and have since left the request, the latest first, in at most `tokens`.
QList<Message> skillNotes(const Transcript &transcript, qint64 tokens);

/// The first five of `paths` that may be read unasked, as they are now, in at most `tokens`. Reads files.
QList<Message> fileNotes(const QStringList &paths, qint64 tokens, const WorkspaceView &workspace,
                         const Policy &policy);

} // namespace systole
