#pragma once

#include "core/protocol/Teammate.h"
#include "ui/widgets/TextSpan.h"

namespace systole {

/// The icon, colour and word that show the state of a teammate or an attempt.
struct TeammateBadge {
    Icon icon;
    TextSpan word;

    static TeammateBadge of(const TeammateStatus &status, int fontSize = 12);
};

/// Returns the name under which the user knows a teammate or an attempt.
inline QString titleOf(const TeammateStatus &status)
{
    return status.attempt ? status.description : status.name;
}

} // namespace systole
