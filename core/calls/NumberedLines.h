#pragma once

#include "core/changes/Diff.h"

#include <QString>

namespace systole {

/// Lines of a file as the model sees them: a number, a tab, the text.
struct NumberedLines {
    static constexpr qsizetype maxLineLength = 2000;

    QString text;
    LineRange shown; ///< Less than was asked for if the file or the room ended first.
    int totalLines = 0;
    bool hasCutLines = false;

    static NumberedLines of(const QByteArray &content, const LineRange &wanted, qsizetype maxLength);
};

} // namespace systole
