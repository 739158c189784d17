#pragma once

#include "app/CommandLine.h"
#include "core/protocol/Approval.h"
#include "core/settings/Locations.h"

namespace systole {

/// Carries out `systole draft`, and gives the exit code.
int runDraftCommand(const DraftCommandLine &command, const Locations &locations);

/// What a run with -p has left to review. Empty if nothing.
QString draftNote(const ReviewRequest &review, const QString &root, const QString &sessionId);

} // namespace systole
