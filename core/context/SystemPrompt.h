#pragma once

#include "core/conversation/Message.h"
#include "core/extensions/Instructions.h"

namespace systole {

/// Returns the system prompt's sections, which stay fixed for a whole session: Systole's prompt, the
/// environment, and the instructions that always apply.
QStringList buildSystemPrompt(const QString &root, const QList<Instruction> &unconditional);

/// Returns a reminder for each instruction that began to apply after the system prompt was built. The newest
/// instructions are quoted until `tokens` is used up, and the rest are only named.
QList<Message> instructionReminders(const QString &root, const QList<Instruction> &pathScoped, qint64 tokens);

} // namespace systole
