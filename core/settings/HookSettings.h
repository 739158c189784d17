#pragma once

#include "core/base/Clock.h"
#include "core/base/EnumNames.h"
#include "core/protocol/HookEvent.h"

#include <QStringList>

namespace systole {

/// The settings of one hook handler of type "command". docs/hooks.md describes the fields.
struct HookSettings {
    HookEvent event = HookEvent::Stop;
    QString matcher;
    QString condition; ///< A condition written as a permission rule.
    QString command;
    std::optional<QStringList> arguments; ///< If set, the command runs directly, without a shell.
    Milliseconds timeout{};
    bool async = false;
    bool failureBlocks = false; ///< True if a failure of the hook counts as an objection.
    QString statusMessage;
    QString origin; ///< The file and line that define the hook.
    /// A project's hook runs in the sandbox, since the agent can edit the scripts that the hook calls.
    bool fromProject = false;
    bool fromOtherAgent = false;
};

} // namespace systole
