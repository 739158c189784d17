#include "core/calls/NumberedLines.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {

NumberedLines NumberedLines::of(const QByteArray &content, const LineRange &wanted, qsizetype maxLength)
{
    NumberedLines result{.shown = {wanted.start, 0}};
    for (qsizetype start = 0; start < content.size(); ++result.totalLines) {
        const qsizetype newline = content.indexOf('\n', start);
        const qsizetype end = newline < 0 ? content.size() : newline + 1;
        const QByteArrayView bytes = withoutLineEnd(QByteArrayView(content).sliced(start, end - start));
        start = end;
        if (result.totalLines < wanted.start || result.shown.count == wanted.count
            || result.text.size() >= maxLength)
            continue;

        const QString line = QString::fromUtf8(bytes);
        result.text += QString::number(result.totalLines + 1) + u'\t';
        result.text += leftKeepingSurrogates(line, maxLineLength);
        if (line.size() > maxLineLength) {
            result.text += u"… [line cut: it has %1 characters]"_s.arg(line.size());
            result.hasCutLines = true;
        }
        result.text += u'\n';
        ++result.shown.count;
    }
    return result;
}

} // namespace systole
