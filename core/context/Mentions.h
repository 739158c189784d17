#pragma once

#include "core/conversation/Message.h"
#include "core/permissions/Policy.h"

namespace systole {

/// The result of resolving the `@path` and `@"a path"` file mentions in a prompt.
struct Mentions {
    QList<Message> notes; ///< The notes that give the model the files' text.
    QStringList withheld; ///< The mentioned files that need approval to read, are not text, or do not fit.

    /// Reads the mentioned files, using at most `tokens`. Set `isFromProject` if the text comes from the
    /// project and not from the user; projectMayName() then restricts the files further.
    static Mentions resolve(const QString &prompt, qint64 tokens, const WorkspaceView &workspace,
                            const Policy &policy, bool isFromProject = false);
};

} // namespace systole
