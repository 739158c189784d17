#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Todo.h"
#include "ui/chat/Markdown.h"
#include "ui/chat/ToolStatus.h"

#include <memory>
#include <variant>

namespace systole {

struct PromptRow {
    QString text;
    QString messageId; ///< Empty for a slash command.
    bool open = false; ///< A long prompt starts out shortened.
    QStringList attachments;
};

/// Any Markdown block but code and tables, or a slice of a long one.
struct ProseRow {
    enum class Joint { NewBlock, NextLine, SameLine };

    MarkdownBlock block;
    Joint joint = Joint::NewBlock;
};

/// A slice of a code block, so that a long one is laid out only where it shows.
struct CodeRow {
    static constexpr int maxLines = 50;

    std::shared_ptr<const MarkdownBlock> block;
    int slicesBefore = 0;
    int firstLine = 0;
    int firstColumn = 0; ///< Within that line, if it is a very long one.
    QStringList lines;
    bool isLast = false;
};

/// A slice of a table, for the same reason.
struct TableRow {
    static constexpr int maxRows = 20;

    std::shared_ptr<const MarkdownBlock> block;
    int first = 0;

    int end() const { return std::min<int>(first + maxRows, block->cells.size()); }
};

struct ThinkingRow {
    QString text;
    Milliseconds began{};
    std::optional<Milliseconds> duration; ///< Nothing while it goes on.
    bool open = false;
};

/// One call, or a run of reads and searches.
struct ToolsRow {
    struct Call {
        ToolStatus status;
        bool open = false;
        std::optional<qsizetype> wanted; ///< A place in its output that the excerpt must show.
    };

    QList<Call> calls;
    bool open = true;
    QString summary; ///< Of the batch that this row ends.
};

struct TodoRow {
    QList<Todo> todos;
    bool open = true;
};

struct NoticeRow {
    enum class Kind { Information, Table, Warning, Error, KeyError, CapReached, Rewound };

    Kind kind = Kind::Information;
    QString text;
    QString pointId; ///< That undoes the rewind.
};

struct BoundaryRow {
    QString title;
    QString detail;
    bool open = false;
};

using ChatRow = std::variant<PromptRow, ProseRow, CodeRow, TableRow, BoundaryRow, ThinkingRow, ToolsRow,
                             TodoRow, NoticeRow>;

/// Whether a line of the row before goes on in it.
bool continuesALine(const ChatRow &row);

/// The whole of a row as text, for the clipboard and for screen readers.
QString plainText(const ChatRow &row);

} // namespace systole
