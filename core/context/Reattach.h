#pragma once

#include "core/conversation/Todo.h"
#include "core/tools/ToolRegistry.h"
#include "core/transcript/Record.h"

namespace systole {

// What the model gets back after a compaction, so that it can go on without looking everything up again.

/// The files that the agent read or changed, the latest first, as it named them.
QStringList latestFiles(const QList<Record> &records);

/// The list as the last TodoWrite left it.
QList<Todo> latestTodos(const QList<Record> &records);

Message todoNote(const QList<Todo> &todos);

std::optional<Message> planNote(const QList<Record> &records);

/// The first five of `paths` that may be read unasked, as they are now, in at most `tokens`. Reads files.
QList<Message> fileNotes(const QStringList &paths, qint64 tokens, const WorkspaceView &workspace,
                         const Policy &policy);

} // namespace systole
