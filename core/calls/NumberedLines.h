#pragma once

#include "core/changes/Diff.h"

#include <QString>

namespace systole {

/// Formats lines of a file for the model: a line number, a tab, and the text.
struct NumberedLines {
    static constexpr qsizetype maxLineLength = 2000;

    QString text;
    LineRange shown; ///< Shorter than the wanted range if the file ended or `maxLength` was reached.
    int totalLines = 0;
    bool hasCutLines = false; ///< True if a shown line was cut to maxLineLength characters.

    /// Formats the `wanted` lines. It adds no further line once the text has `maxLength` characters.
    static NumberedLines of(const QByteArray &content, const LineRange &wanted, qsizetype maxLength);
};

} // namespace systole
