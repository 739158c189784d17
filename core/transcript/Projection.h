#pragma once

#include "core/transcript/Record.h"

#include <QHash>

namespace systole {

/// Returns a tool result message with its content replaced by a short note. Other messages are unchanged.
MessagePtr withResultCleared(const MessagePtr &message);

/// Computes the conversation that is sent to the model, as a pure function of the transcript's records. For
/// any records, the result is valid for the APIs: it has no blank text, no empty turn, and exactly one result
/// after each tool call.
class Projection
{
public:
    void add(const Record &record);

    /// Returns a copy of this projection with `boundary` applied.
    Projection after(const Boundary &boundary) const;

    const PromptPrefix &prefix() const { return m_prefix; }
    QList<MessagePtr> messages() const;
    /// Returns the messages, omitting the newest response and its results if any of its calls is still
    /// running.
    QList<MessagePtr> settledMessages() const;

    /// Returns the model that wrote the newest response. A ModelChanged boundary clears the value.
    std::optional<ModelName> boundModel() const { return m_boundModel; }
    std::optional<Milliseconds> lastResponseTime() const { return m_lastResponseTime; }

    /// Returns true if the newest message with this reminder's topic has identical content.
    bool hasReminder(const Message &reminders) const;

    /// Returns the size of a request in tokens. The estimate is scaled by the ratio of the reported to the
    /// estimated size for the last response.
    qint64 tokens() const { return scaled(m_prefixEstimate + m_messagesEstimate); }
    /// Returns the part of tokens() that the system prompt and the tool definitions take.
    qint64 prefixTokens() const { return scaled(m_prefixEstimate); }
    qint64 tokensOf(const QList<MessagePtr> &messages) const;
    /// Returns the ratio of reported to estimated tokens, which scaled() applies.
    double scale() const { return m_scale; }
    qint64 scaled(qint64 estimate) const { return qRound64(estimate * m_scale); }

    /// Returns the model's context window: `nominal`, or a smaller size if the server has reported one.
    int windowOf(const ModelName &model, int nominal) const;

    const std::optional<SessionMemory> &memory() const { return m_memory; }
    /// Returns true if there is a session memory and `message` is among the messages that it summarises.
    bool memoryCovers(const Message &message) const;

    /// Returns the tokens added since the last session memory or compaction, including any cleared since.
    qint64 tokensSinceMemory() const { return scaled(m_estimateSinceMemory); }

private:
    void addMessage(const MessagePtr &message, Milliseconds time);
    void addBoundary(const QString &id, const Boundary &boundary);
    MessagePtr withUniqueCallIds(const MessagePtr &message);
    void place(const MessagePtr &message);
    void push(const MessagePtr &message);
    QList<MessagePtr> missingResults() const;

    PromptPrefix m_prefix;
    QList<MessagePtr> m_messages;
    QStringList m_unansweredCalls;
    QHash<QString, int> m_callIdUses;
    QHash<QString, MessagePtr> m_reminders;
    QHash<QString, qsizetype> m_order; ///< The position of every message ever added, keyed by id.
    std::optional<ModelName> m_boundModel;
    std::optional<Milliseconds> m_lastResponseTime;
    std::optional<SessionMemory> m_memory;
    QHash<std::pair<QString, QString>, WindowLimit> m_windows; ///< Keyed by provider and model id.

    qint64 m_prefixEstimate = 0;
    qint64 m_messagesEstimate = 0;
    qint64 m_estimateSinceMemory = 0;
    double m_scale = 1.2;
};

} // namespace systole
