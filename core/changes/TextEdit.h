#pragma once

#include "core/base/Result.h"
#include "core/changes/Diff.h"

namespace systole {

// Models write plain "\n" and valid UTF-8. These functions fit such text into TextFile::content() so that
// every byte that the model did not mean to change stays. Their errors are written for the model.

struct Replacement {
    QString oldText;
    QString newText;
    bool everywhere = false;
};

Result<QByteArray> replaceText(const QByteArray &content, const Replacement &replacement);

/// `text` as the new content; the lines that it repeats keep their bytes.
Result<QByteArray> rewriteText(const QByteArray &content, const QString &text);

/// `edited` is a changed copy of `view`, which shows `range` of `file` line for line, with plain line ends.
/// Lines that did not change come from `file`; new ones take the line end of those they replace.
QByteArrayList fitLines(const QByteArrayList &file, const LineRange &range, const QByteArray &view,
                        const QByteArray &edited);

} // namespace systole
