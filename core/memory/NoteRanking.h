#pragma once

#include <QStringList>

namespace systole {

/// The notes that bear on `context`, the best first: those that start with "Always", and a few that share
/// rare words with it, each kind within `tokens`. If all of them are short together, that is all of them.
QStringList relevantNotes(const QStringList &notes, const QString &context, qint64 tokens);

} // namespace systole
