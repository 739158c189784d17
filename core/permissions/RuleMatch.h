#pragma once

#include "core/permissions/Rule.h"

namespace systole {

/// Whether a deny or ask rule applies to an action or, if that is a command, to this part of it.
bool restricts(const Rule &rule, const Action &action, const CommandPart *part);

/// Whether the part could be what a deny or ask rule names, for all that can be told.
bool mayBeHiddenIn(const CommandPart &part, const Rule &rule, const Action &action);

/// Whether a rule that restricts would apply to the action, or to any part of its command.
bool concerns(const Rule &rule, const Action &action);

/// Whether a file under a Read rule is an argument of a program that is not known.
bool isMentionedIn(const CommandPart &part, const Rule &rule);

/// Whether a search through a folder could meet a file under a Read rule.
bool searchesUnder(const Rule &rule, const PathUse &use);

/// Whether an allow rule applies to an action that is no command.
bool permits(const Rule &rule, const Action &action);
bool permits(const Rule &rule, const QString &family, const CommandPart &part);

/// As Rule::matchesPath().
bool anyMatchesPath(const QList<Rule> &rules, const QString &family, const QString &path);

} // namespace systole
