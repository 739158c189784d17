#include "core/changes/TextEdit.h"

#include "core/changes/Mismatch.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QByteArray withPlainLineEnds(QByteArray text)
{
    return text.replace("\r\n", "\n");
}

bool isAscii(QByteArrayView bytes)
{
    return std::ranges::all_of(bytes, [](char byte) { return static_cast<uchar>(byte) < 0x80; });
}

std::unexpected<Error> unknownEncoding()
{
    return fail(
        ErrorKind::NotText,
        u"The file is not valid UTF-8 and does not name its encoding, so only ASCII text can be matched "
        "or added. Keep the change to ASCII, and leave out the characters that are shown as \ufffd."_s);
}

/// Returns the line ending of the line at `index`, or of the nearest line above that has a line ending.
QByteArrayView lineEndNear(const QByteArrayList &lines, qsizetype index)
{
    for (index = std::min(std::max<qsizetype>(index, 0), lines.size() - 1); index >= 0; --index) {
        if (lines[index].endsWith('\n'))
            return lines[index].endsWith("\r\n") ? "\r\n" : "\n";
    }
    return "\n";
}

QByteArray carryOver(const QByteArray &content, const QByteArray &view, const QByteArray &edited)
{
    if (content == view)
        return edited;
    const QByteArrayList lines = splitLines(content);
    return fitLines(lines, {0, int(lines.size())}, view, edited).join();
}

/// Returns the model's `text` as UTF-8. Converts CRLF to LF if the view of `content` was converted too.
QByteArray forViewOf(const QByteArray &content, const QString &text)
{
    return content.contains("\r\n") ? withPlainLineEnds(text.toUtf8()) : text.toUtf8();
}

} // namespace

QByteArrayList fitLines(const QByteArrayList &file, const LineRange &range, const QByteArray &view,
                        const QByteArray &edited)
{
    const QByteArrayList original = file.sliced(range.start, range.count);
    const QByteArrayList changed = splitLines(edited);
    QByteArrayList result;
    int next = 0;
    for (const Hunk &hunk : diffLines(view, edited)) {
        result += original.sliced(next, hunk.before.start - next);
        for (int offset = 0; offset < hunk.after.count; ++offset) {
            const QByteArray &line = changed[hunk.after.start + offset];
            const int replaced = range.start + hunk.before.start + std::min(offset, hunk.before.count - 1);
            result.append(line.endsWith('\n') ? line.chopped(1).append(lineEndNear(file, replaced)) : line);
        }
        next = hunk.before.end();
    }
    return result + original.sliced(next);
}

Result<QByteArray> replaceText(const QByteArray &content, const Replacement &replacement)
{
    const QByteArray oldText = forViewOf(content, replacement.oldText);
    const QByteArray newText = forViewOf(content, replacement.newText);
    if (!content.isValidUtf8() && !(isAscii(oldText) && isAscii(newText)))
        return unknownEncoding();

    const QByteArray view = withPlainLineEnds(content);
    const qsizetype first = view.indexOf(oldText);
    if (first < 0)
        return fail(ErrorKind::NotFound, explainNoMatch(view, oldText));
    if (!replacement.everywhere && view.indexOf(oldText, first + 1) >= 0)
        return fail(ErrorKind::Conflict, explainSeveralMatches(view, oldText));
    return carryOver(content, view, QByteArray(view).replace(oldText, newText));
}

Result<QByteArray> rewriteText(const QByteArray &content, const QString &text)
{
    const bool isUtf8 = content.isValidUtf8();
    const QByteArray view = withPlainLineEnds(isUtf8 ? content : QString::fromUtf8(content).toUtf8());
    const QByteArray edited = forViewOf(content, text);
    if (!isUtf8) {
        const QByteArrayList lines = splitLines(edited);
        for (const Hunk &hunk : diffLines(view, edited)) {
            if (!isAscii(lines.sliced(hunk.after.start, hunk.after.count).join()))
                return unknownEncoding();
        }
    }
    return carryOver(content, view, edited);
}

} // namespace systole
