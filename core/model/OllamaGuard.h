#pragma once

#include "core/model/ModelClient.h"
#include "core/model/ProviderConnection.h"

#include <QPointer>

namespace systole {

/// Detects a prompt that is too long for Ollama before the real request is sent. Ollama's compatibility APIs
/// silently drop the oldest messages of such a request, but its native API can be told to refuse instead. So
/// the guard first requests one token from the native API and, if refused, fails with PromptTooLong as other
/// servers do. Otherwise the real request finds the prompt in Ollama's cache.
class OllamaGuard final : public ModelStream
{
    Q_OBJECT

public:
    /// `send` starts the real request, whose signals the guard then forwards.
    OllamaGuard(ProviderConnection &connection, const ModelRequest &request,
                const std::function<LaterPtr<ModelStream>()> &send);
    ~OllamaGuard() override;

    void abort() override;

private:
    QPointer<QNetworkReply> m_trial;
    LaterPtr<ModelStream> m_stream;
    bool m_isAborted = false;
};

} // namespace systole
