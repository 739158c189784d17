#pragma once

#include "core/model/AnthropicEncoder.h"
#include "core/model/ApiAdapter.h"

namespace systole {

/// The Anthropic Messages API.
class AnthropicAdapter final : public ApiAdapter
{
public:
    QNetworkRequest streamRequest(const Endpoint &endpoint, const ModelRequest &request) const override;
    QNetworkRequest modelListRequest(const Endpoint &endpoint) const override;
    QByteArray encode(const ModelRequest &request) override { return m_encoder.encode(request); }
    std::unique_ptr<StreamDecoder> decoder(const ModelRequest &request) const override;
    ModelError decodeError(int httpStatus, const QByteArray &body) const override;

private:
    AnthropicEncoder m_encoder;
};

} // namespace systole
