#pragma once

#include "ui/chat/ChatSearch.h"

#include <QObject>

namespace systole {

/// Turns a session's events into the rows of the chat. Rows are added and removed only at the end, so an
/// index identifies a row.
class ChatModel : public QObject
{
    Q_OBJECT

public:
    /// Only a session's own chat can edit a prompt, or rewind to one.
    enum class Rewinding { Offered, NotOffered };

    explicit ChatModel(Rewinding rewinding = Rewinding::Offered)
        : m_rewinding(rewinding)
    {
    }

    /// Returns the rows for the events of a reopened session. Safe to call on any thread.
    static QList<ChatRow> rowsFor(const QList<Event> &history, Rewinding rewinding = Rewinding::Offered);
    /// Replaces all rows.
    void showHistory(const QList<ChatRow> &rows);

    void apply(const Event &event);
    void addMarkdown(const QString &source);
    void addNotice(NoticeRow::Kind kind, const QString &text);

    /// Expands or collapses the row at `index` or, if `part` is given, the call with that index in the row.
    void toggle(int index, std::optional<int> part = std::nullopt);

    /// Expands the row and the tool call that hide `match`.
    void unfold(const ChatMatch &match);

    const QList<ChatRow> &rows() const { return m_rows; }
    int rowCount() const { return m_rows.size(); }
    const ChatRow &row(int index) const { return m_rows[index]; }

signals:
    /// Emitted when the rows in [`first`, `end`) are new or have changed. rowCount() may have shrunk.
    void rowsChanged(int first, int end);
    /// Emitted when showHistory() has replaced all rows.
    void replaced();
    /// Emitted with the text of each complete answer or notice, for screen readers.
    void announced(const QString &text);

private:
    struct OpenBlock {
        int block = 0;
        int firstRow = 0;
        MarkdownStream markdown;
    };

    void appendOrHold(const QList<ChatRow> &rows);
    void addCommand(const CommandAnswered &command);
    void addRewind(const Rewound &rewound);
    void updateUserCommand(const UserCommandUpdated &command, Milliseconds time);
    void endResponse();
    void append(const ChatRow &row);
    void truncate(int count);
    void addDelta(const Delta &delta, Milliseconds time);
    ThinkingRow *openThinking();
    void showMarkdown(qsizetype firstChangedBlock);
    void closeBlock(Milliseconds time);
    void addCall(const ToolQueued &call, Milliseconds time);
    void updateCall(const Event &event);
    void addMessage(const Message &message, Milliseconds time);
    void addSummary(const BatchSummary &summary);
    void addTodos(const TodosChanged &changed);
    void endTurn(const TurnEnded &ended);

    QList<ChatRow> m_rows;
    int m_responseStart = 0;
    std::optional<OpenBlock> m_open;
    QList<int> m_blockRows; ///< The first row of each Markdown block within `m_open`.
    bool m_streaming = false;
    Rewinding m_rewinding;
    bool m_lastResponseWasSilent = false;
    QList<ChatRow> m_heldRows;
    QSet<QString>
        m_runningCommands; ///< The ids of the user's own commands that have a row, and no result yet.
};

} // namespace systole
