#pragma once

#include "core/protocol/Permission.h"
#include "ui/widgets/TextSpan.h"

namespace systole {

/// Returns a few words on the permission check that gave the verdict, with the rule or file involved.
TextSpans reasonSpans(const Verdict &verdict);

} // namespace systole
