#pragma once

#include "core/transcript/Record.h"

#include <QHash>

namespace systole {

/// A tool's message with a note in place of its content. Any other stays as it is.
MessagePtr withResultCleared(const MessagePtr &message);

/// What the model is sent, as a pure function of the records so far. Whatever they hold, the result is valid
/// for the APIs: no blank text, no empty turn, and exactly one result after each tool call.
class Projection
{
public:
    void add(const Record &record);

    /// As it would be after `boundary`.
    Projection after(const Boundary &boundary) const;

    const PromptPrefix &prefix() const { return m_prefix; }
    QList<MessagePtr> messages() const;
    /// Without the newest response, if it has calls that still run.
    QList<MessagePtr> settledMessages() const;

    /// The model that wrote the newest response, until the history is made fit for another.
    std::optional<ModelName> boundModel() const { return m_boundModel; }
    std::optional<Milliseconds> lastResponseTime() const { return m_lastResponseTime; }

    /// Whether the newest message on this topic says the same.
    bool alreadyTells(const Message &reminders) const;

    /// The size of a request, from estimates scaled by how far off they were for the last response.
    qint64 tokens() const { return scaled(m_prefixEstimate + m_messagesEstimate); }
    qint64 prefixTokens() const { return scaled(m_prefixEstimate); }
    qint64 tokensOf(const QList<MessagePtr> &messages) const;
    double scale() const { return m_scale; }
    qint64 scaled(qint64 estimate) const { return qRound64(estimate * m_scale); }

    /// `nominal`, or less if a server has said so.
    int windowOf(const ModelName &model, int nominal) const;

    const std::optional<SessionMemory> &memory() const { return m_memory; }
    bool memoryCovers(const Message &message) const;

    /// All that was ever added since the last memory or compaction, whatever has been cleared of it.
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
    QHash<QString, qsizetype> m_order; ///< Of every message that there ever was.
    std::optional<ModelName> m_boundModel;
    std::optional<Milliseconds> m_lastResponseTime;
    std::optional<SessionMemory> m_memory;
    QHash<std::pair<QString, QString>, WindowLimit> m_windows; ///< By provider and model.

    qint64 m_prefixEstimate = 0;
    qint64 m_messagesEstimate = 0;
    qint64 m_estimateSinceMemory = 0;
    double m_scale = 1.2;
};

} // namespace systole
