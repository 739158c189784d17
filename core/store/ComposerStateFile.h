#pragma once

#include "core/base/Result.h"
#include "core/conversation/Prompt.h"
#include "core/platform/FileDescriptor.h"
#include "core/settings/Locations.h"

namespace systole {

/// Stores the input that the user has written in a session but not yet sent. All methods block on file I/O.
class ComposerStateFile
{
public:
    ComposerStateFile(const Locations &locations, const QString &sessionId, const QString &root);

    ComposerState load();

    /// Takes over the newest unsent input left in this project by a session that ended before its first
    /// message.
    ComposerState inherit();

    /// Replaces the stored input. An empty state deletes the file.
    Result<void> save(const ComposerState &unsent);

private:
    Locations m_locations;
    QString m_folder;
    QString m_root;
    FileDescriptor m_lock; ///< Stops other sessions from inheriting this session's input.
};

} // namespace systole
