#pragma once

#include "ui/highlight/HighlightProtocol.h"
#include "ui/widgets/TextRange.h"
#include "ui/widgets/TextSpan.h"

#include <QTextLayout>

namespace systole {

/// Returns the formats for the range `part` of line `line`, positioned for a text in which that range starts
/// at `offset`.
QList<QTextLayout::FormatRange> syntaxFormats(const highlighting::Colours &colours, qsizetype line,
                                              const TextRange &part, int offset = 0);

/// Colours each block of the document without adding an undo step.
void applySyntaxColours(QTextDocument &document, const highlighting::Colours &colours);

/// Splits a one-line text into spans with their syntax colours.
TextSpans syntaxSpans(const highlighting::Colours &colours, const QString &line);

} // namespace systole
