#pragma once

#include "core/model/ModelClient.h"
#include "core/model/ProviderConnection.h"

#include <QPointer>

namespace systole {

/// Ollama's compatible APIs drop the oldest messages in silence when a request is too long. Its own API can
/// be told to refuse instead, so this asks there for one token first, and fails as any other server would
/// have. The real request then finds the prompt in Ollama's cache.
class OllamaGuard final : public ModelStream
{
    Q_OBJECT

public:
    OllamaGuard(ProviderConnection &link, const ModelRequest &request,
                const std::function<LaterPtr<ModelStream>()> &send);
    ~OllamaGuard() override;

    void abort() override;

private:
    QPointer<QNetworkReply> m_trial;
    LaterPtr<ModelStream> m_stream;
    bool m_isAborted = false;
};

} // namespace systole
