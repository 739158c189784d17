#pragma once

#include "core/base/Paths.h"
#include "core/permissions/Policy.h"

namespace systole {

/// Runs the chain. A command gets the strictest verdict of its parts. Where nobody can be asked, a step that
/// would ask denies.
Verdict evaluate(const Policy &policy, const Action &action);

Verdict evaluatePart(const Policy &policy, const Action &action, const CommandPart &part);

bool mayReadUnasked(const Policy &policy, const QString &realPath);

/// Whether a command can run with the project mounted read-only.
bool onlyReads(const Policy &policy, const Action &action);

/// Whether a command would delete files for which no rule or mode spares it a look at the checkpoint.
bool deletesFiles(const Policy &policy, const Action &action);

/// Returns the folders in which a command sees only masked .env files, because nobody has approved it.
QStringList foldersToMask(const Policy &policy, const Action &action);

/// Whether a deny or ask rule for reading names the file.
bool isRestrictedByReadRule(const Policy &policy, const QString &path);

/// Whether a file is kept out of search results, for a rule or because it is secret.
bool isHiddenFromSearch(const Policy &policy, const QString &path);

} // namespace systole
