#include "ui/chat/ChatSearch.h"

namespace systole {
namespace {

/// Returns the text that RowLayout::text() has when the row is expanded.
QString expandedText(const ChatRow &row)
{
    if (const auto *boundary = std::get_if<BoundaryRow>(&row))
        return boundary->detail;
    if (const auto *prose = std::get_if<ProseRow>(&row))
        return prose->block.content.text;
    return plainText(row);
}

QList<ChatMatch> matchesIn(const ChatRow &content, int row, const QString &phrase)
{
    QList<ChatMatch> matches;
    const auto *tools = std::get_if<ToolsRow>(&content);
    if (!tools) {
        for (const qsizetype count = offsetsOf(phrase, expandedText(content)).size(); matches.size() < count;)
            matches.append({row, int(matches.size())});
        return matches;
    }
    for (int call = 0; call < tools->calls.size(); ++call) {
        const ToolStatus &status = tools->calls[call].status;
        if (!offsetsOf(phrase, QString(status.call.subject + u'\n' + inputText(status.call.input))).isEmpty())
            matches.append({row, int(matches.size()), call});
        for (const qsizetype offset : offsetsOf(phrase, status.output))
            matches.append({row, int(matches.size()), call, offset});
    }
    return matches;
}

} // namespace

QList<ChatMatch> findInChat(const QList<ChatRow> &rows, const QString &phrase)
{
    QList<ChatMatch> matches;
    for (int row = rows.size() - 1; row >= 0 && matches.size() < maxChatMatches; --row)
        matches += matchesIn(rows[row], row, phrase);
    std::ranges::sort(matches);
    return matches.last(std::min(matches.size(), maxChatMatches));
}

QList<qsizetype> offsetsOf(const QString &phrase, QStringView text)
{
    QList<qsizetype> offsets;
    for (qsizetype from = 0;
         !phrase.isEmpty() && (from = text.indexOf(phrase, from, Qt::CaseInsensitive)) >= 0;
         from += phrase.size())
        offsets.append(from);
    return offsets;
}

} // namespace systole
