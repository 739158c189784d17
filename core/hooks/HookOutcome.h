#pragma once

#include "core/permissions/Action.h"
#include "core/platform/RunProcess.h"
#include "core/settings/HookSettings.h"

#include <QJsonObject>

namespace systole {

/// What one or more hooks ask for.
struct HookOutcome {
    /// The reasons for which hooks object. What that means depends on the event.
    QStringList objections;
    /// Set if a hook ends the turn; the reason may be empty.
    std::optional<QString> stop;
    std::optional<Permission> permission; ///< Allow or Ask; a denial is an objection.
    bool projectAllows = false; ///< A project's hook does, which the agent may have rewritten.
    std::optional<QJsonObject> updatedInput;
    std::optional<QString> updatedOutput;
    QStringList context; ///< For the model.
    QStringList messages; ///< For the user.
    bool failed = false;

    /// Reads one hook's exit code and output.
    static HookOutcome of(const HookSettings &hook, const Result<ProcessOutput> &run);

    /// Why the hooks stop the turn or object, in their own words.
    QString refusal() const { return stop.value_or(objections.join(u'\n')); }

    /// The stricter wish wins.
    HookOutcome &operator+=(const HookOutcome &other);
};

} // namespace systole
