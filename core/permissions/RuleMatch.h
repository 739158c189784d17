#pragma once

#include "core/permissions/Rule.h"

namespace systole {

/// Returns true if a deny or ask rule applies to `action` or, for a command, to `part`.
bool restricts(const Rule &rule, const Action &action, const CommandPart *part);

/// Returns true if `part` is opaque and so could be a command that the deny or ask rule names.
bool mayBeHiddenIn(const CommandPart &part, const Rule &rule, const Action &action);

/// Returns true if a deny or ask rule would apply to `action`, or to any part of its command.
bool concerns(const Rule &rule, const Action &action);

/// Returns true if a file that the Read rule matches is an argument of an unknown program.
bool isMentionedIn(const CommandPart &part, const Rule &rule);

/// Returns true if a recursive search could reach a file that the Read rule matches.
bool searchesUnder(const Rule &rule, const PathUse &use);

/// Returns true if an allow rule applies to an action other than a command.
bool permits(const Rule &rule, const Action &action);
/// Returns true if an allow rule applies to `part`. `family` comes from Rule::familyFor().
bool permits(const Rule &rule, const QString &family, const CommandPart &part);

/// Returns true if Rule::matchesPath() is true for any of `rules`.
bool anyMatchesPath(const QList<Rule> &rules, const QString &family, const QString &path);

} // namespace systole
