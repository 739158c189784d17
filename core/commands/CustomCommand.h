#pragma once

#include "core/protocol/SlashCommand.h"

namespace systole {

// How a skill and a server's prompt are worded as commands.

SlashCommand::Help customCommandHelp(const QString &name, const QString &arguments,
                                     const QString &description);

/// Tells the model what the user means by the command.
QString customCommandRequest(const QString &name, const QString &request);

} // namespace systole
