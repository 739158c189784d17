#pragma once

#include "core/conversation/Prompt.h"
#include "core/platform/FileDescriptor.h"
#include "core/settings/Locations.h"

namespace systole {

/// Keeps what the user has written in a session and not yet sent. Everything here blocks.
class ComposerStateFile
{
public:
    ComposerStateFile(const Locations &locations, const QString &sessionId, const QString &root);

    ComposerState load();

    /// Takes over the latest that was left in this project by a session that ended before its first message.
    ComposerState inherit();

    Result<void> save(const ComposerState &unsent);

private:
    Locations m_locations;
    QString m_folder;
    QString m_root;
    FileDescriptor m_lock; ///< Keeps other sessions from inheriting it.
};

} // namespace systole
