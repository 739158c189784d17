#pragma once

#include "core/conversation/Todo.h"
#include "core/permissions/Policy.h"
#include "core/transcript/Transcript.h"

namespace systole {

// These functions build the notes that the model gets after a compaction, so that it can continue without
// looking everything up again.

/// Returns the files that the agent read or changed, latest first, with the paths that the agent used.
QStringList latestFiles(const QList<Record> &records);

/// Returns the to-do list from the last successful TodoWrite call.
QList<Todo> latestTodos(const QList<Record> &records);

Message todoNote(const QList<Todo> &todos);

/// Returns a note with the last plan that the user approved, if there is one.
std::optional<Message> planNote(const QList<Record> &records);

/// Returns a note that gives the model a skill's instructions.
Message skillNote(const QString &name, const QString &text);

/// Returns notes for the loaded skills whose text has left the request, latest first, in at most `tokens`.
QList<Message> skillNotes(const Transcript &transcript, qint64 tokens);

/// Reads the first five of `paths` that need no approval, and returns notes with their current content in at
/// most `tokens`.
QList<Message> fileNotes(const QStringList &paths, qint64 tokens, const WorkspaceView &workspace,
                         const Policy &policy);

} // namespace systole
