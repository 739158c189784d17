#pragma once

#include "core/model/ApiAdapter.h"
#include "core/model/ChatCalls.h"
#include "core/model/ThinkTags.h"

#include <QJsonArray>

namespace systole {

/// Decodes one streamed response of the Chat Completions API.
class ChatDecoder final : public StreamDecoder
{
public:
    explicit ChatDecoder(const ModelInfo &model);

    Events decode(const QByteArray &data) override;
    QByteArrayList eventsFor(const QJsonObject &response) const override;
    std::optional<Reply> reply() const override { return m_isDone ? replyAtEnd() : std::nullopt; }
    std::optional<Reply> replyAtEnd() const override;
    bool isInsideToolCall() const override { return !m_calls.isEmpty() && !m_stop; }
    Charge charge() const override { return m_charge; }

private:
    Events takeDelta(const QJsonObject &delta);
    Events takeFinish(const QString &reason);
    void show(const ThinkTags::Piece &piece, QList<StreamEvent> &events);
    void addReasoningDetail(const QJsonObject &detail);
    std::optional<Block> thinkingBlock() const;

    QString m_model;
    bool m_namesDollars; ///< True if the server's `usage.cost` is known to be in dollars.
    ThinkTags m_tags;
    QString m_text;
    QString m_thinking;
    QString m_reasoningField; ///< The JSON field in which the reasoning arrived and is sent back.
    QJsonArray m_reasoningDetails;
    QString m_refusal;
    ChatCalls m_calls;
    Usage m_usage;
    Charge m_charge;
    std::optional<StopReason> m_stop;
    bool m_isDone = false;
};

} // namespace systole
