#pragma once

#include "core/conversation/Message.h"
#include "core/permissions/Policy.h"

namespace systole {

/// What comes of `@path` and `@"a path"` in a prompt.
struct Mentions {
    QList<Message> notes; ///< With the files' text.
    QStringList withheld; ///< The files that may not be read unasked, are no text, or have no room.

    /// Reads files, and takes at most `tokens`. A text that `isProjects` can name fewer than the user's own.
    static Mentions in(const QString &prompt, qint64 tokens, const WorkspaceView &workspace,
                       const Policy &policy, bool isProjects = false);
};

} // namespace systole
