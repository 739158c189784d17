#pragma once

#include "core/base/Result.h"

#include <QHash>
#include <QStringList>

namespace systole {

using Fields = QHash<QString, QStringList>; ///< A single value is a list of one.

/// Reads the YAML between a document's "---" lines as other agents do. People write "description: Use when:
/// …" and "- **/*.ts" there, so each key is read by itself, and one whose value is no YAML has it as text.
Result<Fields> parseFrontMatter(const QString &yaml);

/// Splits at the commas outside braces and parentheses, and takes off the quotes.
QStringList commaSeparated(const QString &text);

} // namespace systole
