#pragma once

#include "core/model/ApiAdapter.h"

#include <QMap>

namespace systole {

/// Decodes one streamed response of the Anthropic Messages API.
class AnthropicDecoder final : public StreamDecoder
{
public:
    /// `cacheLifetime` is the request's. It classifies cache writes that the server does not break down.
    AnthropicDecoder(const QString &model, CacheLifetime cacheLifetime);

    Events decode(const QByteArray &data) override;
    QByteArrayList eventsFor(const QJsonObject &response) const override;
    std::optional<Reply> reply() const override;
    bool isInsideToolCall() const override;
    Charge charge() const override { return m_charge; }

private:
    struct OpenBlock {
        QJsonObject json;
        QString text; ///< The text, thinking or tool arguments received so far.
    };

    Events dispatch(const QJsonObject &event, const QByteArray &data);
    Events startBlock(int index, const QJsonObject &json);
    Events extendBlock(int index, const QJsonObject &delta);
    Events closeBlock(int index);
    Events noteStop(const QJsonObject &delta, const QJsonObject &usage);
    Events finishMessage();
    Usage mergeUsage(const QJsonObject &json);

    CacheLifetime m_cacheLifetime;
    QMap<int, OpenBlock> m_open;
    Reply m_reply;
    Charge m_charge;
    bool m_finished = false;
};

} // namespace systole
