#pragma once

#include "core/base/Clock.h"
#include "core/base/EnumNames.h"
#include "core/protocol/HookEvent.h"

#include <QStringList>

namespace systole {

/// One handler of type "command"; docs/hooks.md describes the fields.
struct HookSettings {
    HookEvent event = HookEvent::Stop;
    QString matcher;
    QString condition; ///< A permission rule.
    QString command;
    std::optional<QStringList> arguments; ///< With these, no shell is involved.
    Milliseconds timeout{};
    bool async = false;
    bool failureBlocks = false;
    QString statusMessage;
    QString origin;
    bool fromProject = false; ///< The agent can edit what it calls, so it runs in the sandbox.
};

} // namespace systole
