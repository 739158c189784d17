#pragma once

#include "ui/chat/ToolStatus.h"

#include <QAbstractListModel>

namespace systole {

/// Lists the latest turn's responses, retry waits, tool calls and hooks, in the order in which they began. A
/// subagent's calls follow the call that started the subagent.
class ActivityModel : public QAbstractListModel
{
    Q_OBJECT

public:
    struct Entry {
        enum class Kind { Response, Wait, Tool, Hook };

        Kind kind = Kind::Tool;
        ToolStatus status; ///< Entries that are not tool calls also use its stage, report, times and output.

        QString parentId; ///< The id of the call whose subagent made this call. Empty for other entries.
        bool hasRunningSubagent = false;

        /// Returns the first word of the row, such as "Read", "Model" or "Hook". subject() follows it.
        QString verb() const;
        QString subject() const;
        Icon icon() const;
    };

    using QAbstractListModel::QAbstractListModel;

    void apply(const Event &event);

    const Entry &entry(int row) const { return m_entries[row]; }
    int toolCalls() const;
    bool hasRunningEntry() const;
    /// Returns the response that was still streaming when the read or search at `row` began, or null. For a
    /// response's row, returns that response if the call in the next row overlapped it.
    const Entry *overlappedResponse(int row) const;
    /// Returns the number of calls that have an overlappedResponse().
    int overlappingReads() const;

    /// Returns the duration from the start of the turn to `time`, excluding waits for the user.
    Milliseconds elapsedAt(Milliseconds time) const;
    /// Returns the turn's length so far, excluding waits for the user.
    Milliseconds length(Milliseconds now) const { return elapsedAt(m_turnEnded.value_or(now)); }

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

private:
    struct Pause {
        Milliseconds began;
        std::optional<Milliseconds> ended;
    };

    void startTurn(Milliseconds time);
    void append(const Entry &entry) { insert(m_entries.size(), entry); }
    void insert(qsizetype row, const Entry &entry);
    void applyNested(const QString &parentId, const Event &event);
    qsizetype rowOf(const QString &callId, const QString &parentId) const;
    void finishLast(Entry::Kind kind, Milliseconds time, ToolOutcome outcome);
    void cancelCalls(Milliseconds time, const QString &parentId = {});
    void markResponseFailed(const ModelError &error);
    void addHook(const HookStarted &hook, Milliseconds time);
    void finishHook(const HookFinished &hook, Milliseconds time);
    void updateCall(const Event &event, const QString &parentId = {});
    void touch(qsizetype row);

    QList<Entry> m_entries;
    Milliseconds m_turnBegan{};
    std::optional<Milliseconds> m_turnEnded = Milliseconds();
    QList<Pause> m_pauses;
};

} // namespace systole
