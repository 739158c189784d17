#include "ui/chat/ChatRow.h"

#include "core/base/Overloaded.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

template <typename Items, typename Describe>
QString joined(const Items &items, QChar separator, Describe describe)
{
    QStringList parts;
    for (const auto &item : items)
        parts.append(describe(item));
    return parts.join(separator);
}

QString proseText(const MarkdownBlock &block)
{
    return block.marker.isEmpty() ? block.content.text : block.marker + u' ' + block.content.text;
}

QString tableText(const TableRow &table)
{
    return joined(table.block->cells.mid(table.first, TableRow::maxRows), u'\n',
                  [](const QList<StyledText> &cells) {
                      return joined(cells, u'\t', [](const StyledText &cell) { return cell.text; });
                  });
}

} // namespace

bool continuesALine(const ChatRow &row)
{
    const auto *prose = std::get_if<ProseRow>(&row);
    const auto *code = std::get_if<CodeRow>(&row);
    return (prose && prose->joint == ProseRow::Joint::SameLine) || (code && code->firstColumn > 0);
}

QString plainText(const ChatRow &row)
{
    return std::visit(
        Overloaded{[](const PromptRow &prompt) {
                       return (QStringList(prompt.text) + prompt.attachments).join(u'\n');
                   },
                   [](const ProseRow &prose) { return proseText(prose.block); },
                   [](const TableRow &table) { return tableText(table); },
                   [](const BoundaryRow &boundary) -> QString {
                       return boundary.open ? boundary.title + u'\n' + boundary.detail : boundary.title;
                   },
                   [](const CodeRow &code) { return code.lines.join(u'\n'); },
                   [](const ToolsRow &tools) -> QString {
                       return joined(tools.calls, u'\n',
                                     [](const ToolsRow::Call &call) { return call.status.sentence(); })
                           + (tools.summary.isEmpty() ? QString() : u'\n' + tools.summary);
                   },
                   [](const TodoRow &list) {
                       return joined(list.todos, u'\n', [](const Todo &todo) -> QString {
                           return (todo.status == Todo::Status::Completed ? u"☑ "_s : u"☐ "_s) + todo.content;
                       });
                   },
                   [](const auto &other) { return other.text; }},
        row);
}

} // namespace systole
