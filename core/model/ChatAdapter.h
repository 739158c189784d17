#pragma once

#include "core/model/ApiAdapter.h"
#include "core/model/EncodedHistory.h"
#include "core/model/RefusedOptions.h"

namespace systole {

/// Chat Completions, kept to what every compatible server takes.
class ChatAdapter final : public ApiAdapter
{
public:
    /// Of a user's turn: a JSON string, or an image's whole part.
    struct Part {
        QByteArray json;
        bool isImage = false;
    };

    struct Encoded {
        QByteArray message; ///< The model's or a tool's.
        bool isFromModel = false;
        QList<Part> forUser;
    };

    ChatAdapter();

    QString path() const override { return QStringLiteral("chat/completions"); }
    QByteArray encode(const ModelRequest &request) override;
    std::unique_ptr<StreamDecoder> decoder(const ModelRequest &request) const override;
    bool giveUpOption(const ModelInfo &model, const ModelError &error) override;

private:
    QJsonObject parameters(const ModelRequest &request) const;

    EncodedHistory<Encoded> m_history;
    RefusedOptions m_refused;
};

QByteArray chatToolsJson(const QList<ToolDefinition> &tools);

} // namespace systole
