#pragma once

#include "core/base/Result.h"
#include "core/changes/Diff.h"

namespace systole {

// A search-and-replace edit from the model.
//
// Models write LF line endings and valid UTF-8. The functions below fit such text into TextFile::content()
// and preserve every byte that the model did not mean to change. Their errors are written for the model.

struct Replacement {
    QString oldText;
    QString newText;
    bool everywhere = false;
};

/// Returns the new content. Fails with NotFound if `oldText` does not occur, and with Conflict if it occurs
/// more than once and `everywhere` is not set.
Result<QByteArray> replaceText(const QByteArray &content, const Replacement &replacement);

/// Returns `text` as the file's new content. Lines that are unchanged keep their original bytes.
Result<QByteArray> rewriteText(const QByteArray &content, const QString &text);

/// Returns the lines that replace `range` of `file`. `view` is that range with LF line endings, and `edited`
/// is a changed copy of `view`. Unchanged lines come from `file`. New lines get the line ending of the lines
/// that they replace.
QByteArrayList fitLines(const QByteArrayList &file, const LineRange &range, const QByteArray &view,
                        const QByteArray &edited);

} // namespace systole
