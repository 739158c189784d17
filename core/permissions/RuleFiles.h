#pragma once

#include "core/git/TrackedFiles.h"
#include "core/permissions/Policy.h"
#include "core/platform/MountNamespace.h"

namespace systole {

/// Returns the files and folders that the deny rules of `family` ("Read" or "Edit") currently match, on disk
/// or in `overlay`, which may be null. Searches the whole project if a pattern requires that, but elsewhere
/// only three levels below the pattern's fixed prefix.
QStringList deniedPaths(const Policy &policy, const QString &family, const MountNamespace *overlay);

/// Returns a test for the paths that any of the Read rules among `rules` matches.
PathTest readRuleTest(const QList<Rule> &rules);

} // namespace systole
