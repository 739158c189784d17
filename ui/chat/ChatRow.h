#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Todo.h"
#include "ui/chat/Markdown.h"
#include "ui/chat/ToolStatus.h"

#include <memory>
#include <variant>

namespace systole {

/// A prompt or slash command that the user sent.
struct PromptRow {
    QString text;
    QString messageId; ///< Empty for a slash command.
    bool open = false; ///< True if expanded. A long prompt is shortened at first.
    QStringList attachments;
};

/// A Markdown block other than code or a table, or a slice of such a block if the block is long.
struct ProseRow {
    /// How the row follows the one above: it starts a block, starts a new line of the same block, or
    /// continues a line that was too long for one row.
    enum class Joint { NewBlock, NextLine, SameLine };

    MarkdownBlock block;
    Joint joint = Joint::NewBlock;
};

/// A slice of a code block. Blocks are sliced so that only the visible part of a long block is laid out.
struct CodeRow {
    static constexpr int maxLines = 50;

    std::shared_ptr<const MarkdownBlock> block;
    int slicesBefore = 0; ///< The number of earlier rows that show the same block.
    int firstLine = 0;
    int firstColumn = 0; ///< The offset within `firstLine`. Nonzero only if a very long line was split.
    QStringList lines;
    bool isLast = false;
};

/// A slice of a table. Tables are sliced so that only the visible part of a long table is laid out.
struct TableRow {
    static constexpr int maxRows = 20;

    std::shared_ptr<const MarkdownBlock> block;
    int first = 0; ///< The slice's first row, as an index into MarkdownBlock::cells.

    int end() const { return std::min<int>(first + maxRows, block->cells.size()); }
};

/// A block of the model's thinking.
struct ThinkingRow {
    QString text;
    Milliseconds began{};
    std::optional<Milliseconds> duration; ///< Empty while the model is still thinking.
    bool open = false;
};

/// One tool call, or a group of consecutive reads and searches.
struct ToolsRow {
    struct Call {
        ToolStatus status;
        bool open = false;
        std::optional<qsizetype> wanted; ///< An offset in the output that the excerpt must include.
    };

    QList<Call> calls;
    bool open = true;
    QString summary; ///< The summary of the batch of calls that ends with this row.
};

/// The model's to-do list.
struct TodoRow {
    QList<Todo> todos;
    bool open = true;
};

/// A message from Systole itself, such as a warning or the output of a slash command.
struct NoticeRow {
    /// Table is preformatted text. KeyError adds a link to the provider's settings, and CapReached a link
    /// that raises the spending cap.
    enum class Kind { Information, Table, Warning, Error, KeyError, CapReached, Rewound };

    Kind kind = Kind::Information;
    QString text;
    QString pointId; ///< For Kind::Rewound, the rewind point that undoes the rewind.
};

/// Marks a Boundary in the conversation, such as a compaction or a change of model.
struct BoundaryRow {
    QString title;
    QString detail;
    bool open = false;
};

using ChatRow = std::variant<PromptRow, ProseRow, CodeRow, TableRow, BoundaryRow, ThinkingRow, ToolsRow,
                             TodoRow, NoticeRow>;

/// Returns true if `row` continues a line that began in the previous row.
bool continuesALine(const ChatRow &row);

/// Returns the whole row as plain text, for the clipboard and for screen readers.
QString plainText(const ChatRow &row);

} // namespace systole
