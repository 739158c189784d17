#pragma once

#include "app/CommandLine.h"
#include "core/protocol/Approval.h"
#include "core/settings/Locations.h"

namespace systole {

/// Runs `systole draft` and returns the exit code.
int runDraftCommand(const DraftCommandLine &command, const Locations &locations);

/// Returns a note on the draft changes that a run with -p has left to review. Empty if there are none.
QString draftNote(const ReviewRequest &review, const QString &root, const QString &sessionId);

} // namespace systole
