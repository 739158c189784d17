#pragma once

#include "core/model/ApiAdapter.h"

#include <QMap>

namespace systole {

/// An error body of the Messages API. `httpStatus` is 0 for one that came as an event.
ModelError anthropicError(int httpStatus, const QByteArray &body);

class AnthropicDecoder final : public StreamDecoder
{
public:
    AnthropicDecoder(const QString &model, CacheLifetime cacheLifetime);

    std::expected<QList<StreamEvent>, ModelError> decode(const QByteArray &data) override;
    std::optional<Reply> reply() const override;
    bool isInsideToolCall() const override;

private:
    using Events = std::expected<QList<StreamEvent>, ModelError>;

    struct OpenBlock {
        QJsonObject json;
        QString text; ///< Its text, thinking or arguments so far.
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
    bool m_finished = false;
};

} // namespace systole
