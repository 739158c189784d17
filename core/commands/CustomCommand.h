#pragma once

#include "core/protocol/SlashCommand.h"

namespace systole {

// These functions present skills and MCP prompts as slash commands.

/// Returns the help entry for a command, with long arguments and descriptions shortened.
SlashCommand::Help customCommandHelp(const QString &name, const QString &arguments,
                                     const QString &description);

/// Returns the text that tells the model which request the user's command stands for.
QString customCommandRequest(const QString &name, const QString &request);

} // namespace systole
