#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

struct SystemPrompt {
    QStringList sections;
    QStringList warnings; ///< For the user: instruction files that could not be used.
};

/// What stays the same for a whole session: Systole's prompt, the machine, and the project's AGENTS.md and
/// CLAUDE.md. Reads files.
SystemPrompt buildSystemPrompt(const WorkspaceView &workspace,
                               const std::function<bool(const QString &path)> &mayRead);

} // namespace systole
