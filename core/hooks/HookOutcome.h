#pragma once

#include "core/permissions/Action.h"
#include "core/platform/RunProcess.h"
#include "core/settings/HookSettings.h"

#include <QJsonObject>

namespace systole {

/// Holds the decisions and messages that one or more hooks returned.
struct HookOutcome {
    /// The reasons for which hooks object. The effect of an objection depends on the event.
    QStringList objections;
    /// Set if a hook ends the turn; the reason may be empty.
    std::optional<QString> stop;
    std::optional<Permission> permission; ///< Allow or Ask. A denial is stored in `objections`.
    /// True if a project's hook allows the call. This is kept apart from `permission`, because the agent may
    /// have rewritten that hook.
    bool projectAllows = false;
    std::optional<QJsonObject> updatedInput; ///< Replaces the tool call's input.
    std::optional<QString> updatedOutput; ///< Replaces the tool's output that the model gets.
    QStringList context; ///< Extra context for the model.
    QStringList messages; ///< Messages for the user.
    bool failed = false; ///< True if a hook could not run, or gave an unexpected exit code or invalid JSON.

    /// Reads one hook's exit code and output.
    static HookOutcome of(const HookSettings &hook, const Result<ProcessOutput> &run);

    /// Reads a model's answer to a hook of the type "prompt".
    static HookOutcome ofVerdict(const HookSettings &hook, const Result<QString> &answer);
    /// Returns the hooks' own reason for stopping the turn or objecting.
    QString refusal() const { return stop.value_or(objections.join(u'\n')); }

    /// Merges `other` into this outcome. The stricter permission wins.
    HookOutcome &operator+=(const HookOutcome &other);
};

} // namespace systole
