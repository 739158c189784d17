#pragma once

#include "ui/chat/ChatSearch.h"

#include <QObject>

namespace systole {

/// A session's events as rows. Rows come and go only at the end, so a row's index is its identity.
class ChatModel : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// The rows that a reopened session's events come to. Safe on any thread.
    static QList<ChatRow> rowsFor(const QList<Event> &history);
    /// Replaces all rows.
    void showHistory(const QList<ChatRow> &rows);

    void apply(const Event &event);
    void addMarkdown(const QString &source);
    void addNotice(NoticeRow::Kind kind, const QString &text);

    /// Opens or closes a row or, if `part` is given, that call in it.
    void toggle(int index, std::optional<int> part = std::nullopt);

    /// Opens whatever hides the match.
    void unfold(const ChatMatch &match);

    const QList<ChatRow> &rows() const { return m_rows; }
    int rowCount() const { return m_rows.size(); }
    const ChatRow &row(int index) const { return m_rows[index]; }

signals:
    /// The rows from `first` up to `end` are new or changed; rowCount() may have shrunk.
    void rowsChanged(int first, int end);
    void replaced();
    /// A whole answer or notice has come.
    void announced(const QString &text);

private:
    struct OpenBlock {
        int block = 0;
        int firstRow = 0;
        MarkdownStream markdown;
    };

    void addSideQuestion(const QList<ChatRow> &rows);
    void addCommand(const CommandAnswered &command);
    void addRewind(const Rewound &rewound);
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
    void addTodos(const QList<Todo> &todos);
    void endTurn(const TurnEnded &ended);

    QList<ChatRow> m_rows;
    int m_responseStart = 0;
    std::optional<OpenBlock> m_open;
    QList<int> m_blockRows; ///< Where each Markdown block of the open block starts.
    bool m_streaming = false;
    bool m_lastResponseWasSilent = false;
    QList<ChatRow> m_heldRows;
};

} // namespace systole
