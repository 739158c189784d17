#pragma once

#include "core/base/Clock.h"
#include "core/base/EnumNames.h"
#include "core/protocol/HookEvent.h"

#include <QMap>
#include <QStringList>
#include <QUrl>

namespace systole {

/// The settings of one hook handler. docs/hooks.md describes the fields.
struct HookSettings {
    enum class Type { Command, Prompt, Http };
    HookEvent event = HookEvent::Stop;
    QString matcher;
    QString condition; ///< A condition written as a permission rule.
    QString command; ///< The command or, for the other types, the prompt or the URL.
    std::optional<QStringList> arguments; ///< If set, the command runs directly, without a shell.
    Milliseconds timeout{};
    bool async = false;
    bool failureBlocks = false; ///< True if a failure of the hook counts as an objection.
    QString statusMessage;
    QString origin; ///< The file and line that define the hook.
    /// A project's hook runs in the sandbox, since the agent can edit the scripts that the hook calls.
    bool fromProject = false;
    bool fromOtherAgent = false;
    Type type = Type::Command;
    QMap<QString, QString> variables; ///< The variables that a plugin adds for its hooks.
    QString model; ///< The model that a prompt asks for, if any.
    bool continuesOnBlock = false; ///< True if the turn goes on after a prompt has objected to a call.
    QMap<QString, QString> headers;
    QStringList headerVariables; ///< The variables that `headers` may name.

    /// Returns the command for showing. An address loses its path and query, which may hold a secret.
    QString label() const
    {
        return type == Type::Http
            ? QUrl(command).adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery).toString()
            : command.simplified();
    }
    /// Returns true if both hooks would do the same, so that one run is enough.
    bool doesSameAs(const HookSettings &other) const
    {
        return type == other.type && command == other.command && arguments == other.arguments
            && variables == other.variables;
    }
};

} // namespace systole
