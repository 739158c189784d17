#pragma once

#include "core/base/FileDescriptor.h"
#include "core/conversation/Prompt.h"
#include "core/settings/Locations.h"

namespace systole {

/// Keeps what the user has written in a session and not yet sent. Everything here blocks.
class UnsentPrompt
{
public:
    UnsentPrompt(const Locations &locations, const QString &sessionId, const QString &root);

    Unsent load();

    /// Takes over the latest that was left in this project by a session that ended before its first message.
    Unsent inherit();

    Result<void> save(const Unsent &unsent);

private:
    Locations m_locations;
    QString m_folder;
    QString m_root;
    FileDescriptor m_lock; ///< Keeps other sessions from inheriting it.
};

} // namespace systole
