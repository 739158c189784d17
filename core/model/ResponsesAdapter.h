#pragma once

#include "core/model/ApiAdapter.h"
#include "core/model/EncodedHistory.h"
#include "core/model/RefusedOptions.h"

namespace systole {

/// Implements OpenAI's Responses API. The server stores no state: each request carries the whole
/// conversation.
class ResponsesAdapter final : public ApiAdapter
{
public:
    ResponsesAdapter();

    QString path() const override { return QStringLiteral("responses"); }
    void addHeaders(QNetworkRequest &http, const ModelRequest &request) const override;
    QByteArray encode(const ModelRequest &request) override;
    std::unique_ptr<StreamDecoder> decoder(const ModelRequest &request) const override;
    bool dropRejectedOption(const ModelInfo &model, const ModelError &error) override;

private:
    QJsonObject parameters(const ModelRequest &request) const;

    EncodedHistory<QByteArrayList> m_history;
    RefusedOptions m_refused;
};

} // namespace systole
