#pragma once

#include "ui/widgets/TextRange.h"

#include <QList>
#include <QString>

namespace systole {

/// The changed ranges in the old and the new version of a line.
struct WordChanges {
    QList<TextRange> before;
    QList<TextRange> after;
};

/// Returns the words that differ between two versions of a line. Empty if the versions have little in common
/// or are very long.
WordChanges changedWords(const QString &before, const QString &after);

} // namespace systole
