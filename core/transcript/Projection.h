#pragma once

#include "core/transcript/Record.h"

#include <QHash>

namespace systole {

/// What the model is sent, as a pure function of the records so far. Whatever they hold, the result is valid
/// for the APIs: no blank text, no empty turn, and exactly one result after each tool call.
class Projection
{
public:
    void add(const Record &record);

    const Prefix &prefix() const { return m_prefix; }
    bool hasPrefix() const { return !m_prefix.system.isEmpty(); }
    QList<MessagePtr> messages() const;

    /// The model that wrote the newest response since the last boundary.
    QString boundModel() const { return m_boundModel; }

    /// Whether the newest message on this topic says the same.
    bool alreadyTells(const Message &news) const;

private:
    void addMessage(const MessagePtr &message);
    void dropThinking();
    QList<MessagePtr> missingResults() const;

    Prefix m_prefix;
    QList<MessagePtr> m_messages;
    QStringList m_unansweredCalls;
    QHash<QString, MessagePtr> m_news;
    QString m_boundModel;
};

} // namespace systole
