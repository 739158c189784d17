#pragma once

#include "core/protocol/Viewing.h"
#include "core/workspace/Workspace.h"

namespace systole {

// These functions read what the user wants to look at. They block.

/// Returns the file that a link refers to as `named`: the file at that path, or else the only entry of
/// `projectFiles` that ends in that path.
Result<FileContent> readNamedFile(const QString &named, const WorkspaceView &workspace,
                                  const QStringList &projectFiles);

/// Returns the output of the command `outputId` from the byte `offset` on. `folder` holds the session's
/// output.
Result<OutputPart> readOutput(const QString &folder, const QString &outputId, qint64 offset);

} // namespace systole
