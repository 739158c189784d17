#pragma once

#include "ui/widgets/TextRange.h"

#include <QList>
#include <QString>

namespace systole {

struct WordChanges {
    QList<TextRange> before;
    QList<TextRange> after;
};

/// The words in which two versions of a line differ; none if the lines have little in common, or are huge.
WordChanges changedWords(const QString &before, const QString &after);

} // namespace systole
