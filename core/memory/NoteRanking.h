#pragma once

#include <QStringList>

namespace systole {

/// Returns the notes relevant to `context`, best first: notes that start with "Always", then a few notes that
/// share rare words with `context`. Each of the two groups is limited to `tokens`. If the notes are short in
/// total, all are returned.
QStringList relevantNotes(const QStringList &notes, const QString &context, qint64 tokens);

} // namespace systole
