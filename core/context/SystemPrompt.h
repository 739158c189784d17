#pragma once

#include "core/conversation/Message.h"
#include "core/extensions/Instructions.h"

namespace systole {

/// What stays the same for a whole session: Systole's prompt, the machine, and the instructions that always
/// hold.
QStringList buildSystemPrompt(const QString &root, const QList<Instruction> &standing);

/// A note for each instruction that has come to hold since. The newest fill `tokens`, and the rest are only
/// named.
QList<Message> instructionReminders(const QString &root, const QList<Instruction> &later, qint64 tokens);

} // namespace systole
