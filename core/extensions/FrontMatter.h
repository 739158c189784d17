#pragma once

#include "core/base/Result.h"

#include <QHash>
#include <QStringList>

namespace systole {

using Fields = QHash<QString, QStringList>; ///< A single value is stored as a list with one item.

/// Parses the YAML between a document's "---" lines as leniently as other agents do. People write invalid
/// YAML there, such as "description: Use when: …" and "- **/*.ts". So each key is parsed separately, and a
/// value that is not valid YAML is kept as text.
Result<Fields> parseFrontMatter(const QString &yaml);

/// Splits `text` at the commas outside braces and parentheses, and removes the quotes.
QStringList commaSeparated(const QString &text);

} // namespace systole
