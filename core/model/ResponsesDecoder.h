#pragma once

#include "core/model/ApiAdapter.h"

namespace systole {

inline constexpr QLatin1StringView responsesApi("responses");

/// Decodes one streamed response of OpenAI's Responses API.
class ResponsesDecoder final : public StreamDecoder
{
public:
    explicit ResponsesDecoder(const QString &model);

    Events decode(const QByteArray &data) override;
    QByteArrayList eventsFor(const QJsonObject &response) const override;
    std::optional<Reply> reply() const override;
    bool isInsideToolCall() const override { return m_isInsideCall; }

private:
    Events dispatch(const QJsonObject &event, const QByteArray &data);
    Events takeItem(const QJsonObject &item);
    Events takeMessage(const QJsonObject &item);
    Events takeCall(QJsonObject item);
    Events finish(const QJsonObject &response);

    Reply m_reply;
    int m_block = 0; ///< The current block's index, counted here since not every server numbers its items.
    QString m_openText;
    bool m_hadItems = false;
    bool m_isInsideCall = false;
    bool m_finished = false;
};

} // namespace systole
