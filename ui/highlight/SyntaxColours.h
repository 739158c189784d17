#pragma once

#include "ui/highlight/HighlightProtocol.h"
#include "ui/widgets/TextRange.h"
#include "ui/widgets/TextSpan.h"

#include <QTextLayout>

namespace systole {

/// The colours of that part of a line, for a text in which the part starts at `offset`.
QList<QTextLayout::FormatRange> syntaxFormats(const highlighting::Colours &colours, qsizetype line,
                                              const TextRange &part, int offset = 0);

/// Colours each block of the document, without a step for Undo.
void colourIn(QTextDocument &document, const highlighting::Colours &colours);

/// A text of one line, in its colours.
TextSpans syntaxSpans(const highlighting::Colours &colours, const QString &line);

} // namespace systole
