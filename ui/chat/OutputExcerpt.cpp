#include "ui/chat/OutputExcerpt.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxLines = 14;
constexpr qsizetype maxLength = 2000;

/// Returns the start of the longest range of `text` that ends at `end` and has at most `lines` lines and
/// `length` characters.
qsizetype startBefore(QStringView text, qsizetype end, int lines, qsizetype length)
{
    qsizetype start = end;
    while (start > 0 && end - start < length && (text[start - 1] != u'\n' || --lines > 0))
        --start;
    return start < end && text[start].isLowSurrogate() ? start + 1 : start;
}

} // namespace

OutputExcerpt OutputExcerpt::of(const ToolsRow::Call &call)
{
    const bool isCommand = call.status.call.kind == ToolKind::Command;
    QStringView output = call.status.output;
    while (!output.isEmpty() && output.back().isSpace())
        output.chop(1);

    const qsizetype wanted = std::min(call.wanted.value_or(0), output.size());
    const qsizetype start = call.wanted ? startBefore(output, wanted, maxLines / 2, maxLength / 2)
        : isCommand                     ? startBefore(output, output.size(), maxLines, maxLength)
                                        : 0;
    const QString shown =
        leftKeepingSurrogates(output.sliced(start), maxLength).toString().section(u'\n', 0, maxLines - 1);
    const bool hasMore = start + shown.size() < output.size();

    QStringList lines;
    if (isCommand)
        lines.append(u"$ "_s + abridged(call.status.call.subject, maxLength));
    if (start > 0)
        lines.append(u"…"_s);
    if (!shown.isEmpty())
        lines.append(shown);
    const QString text = lines.join(u'\n');
    return {hasMore ? text + u"\n…"_s : text, start > 0 || hasMore,
            text.size() - shown.size() + wanted - start};
}

} // namespace systole
