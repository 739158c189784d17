#pragma once

#include "core/model/AnthropicDecoder.h"
#include "core/model/AnthropicEncoder.h"

namespace systole {

/// Implements the Anthropic Messages API.
class AnthropicAdapter final : public ApiAdapter
{
public:
    QString path() const override { return QStringLiteral("messages"); }
    void addHeaders(QNetworkRequest &http, const ModelRequest &request) const override;
    QByteArray encode(const ModelRequest &request) override { return m_encoder.encode(request); }
    std::unique_ptr<StreamDecoder> decoder(const ModelRequest &request) const override;

private:
    AnthropicEncoder m_encoder;
};

} // namespace systole
