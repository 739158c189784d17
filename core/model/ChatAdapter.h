#pragma once

#include "core/model/ApiAdapter.h"
#include "core/model/EncodedHistory.h"
#include "core/model/RefusedOptions.h"

namespace systole {

/// Implements the subset of the Chat Completions API that every compatible server accepts.
class ChatAdapter final : public ApiAdapter
{
public:
    /// One part of a user turn: either text as a JSON string, or the whole JSON object of an image.
    struct Part {
        QByteArray json;
        bool isImage = false;
    };

    struct Encoded {
        QByteArray message; ///< The JSON of an assistant or tool message; empty for other authors.
        bool isFromModel = false;
        /// The parts that this message adds to the next user turn, such as a tool result's images.
        QList<Part> forUser;
    };

    ChatAdapter();

    QString path() const override { return QStringLiteral("chat/completions"); }
    QByteArray encode(const ModelRequest &request) override;
    std::unique_ptr<StreamDecoder> decoder(const ModelRequest &request) const override;
    bool dropRejectedOption(const ModelInfo &model, const ModelError &error) override;

private:
    QJsonObject parameters(const ModelRequest &request) const;

    EncodedHistory<Encoded> m_history;
    RefusedOptions m_refused;
};

QByteArray chatToolsJson(const QList<ToolDefinition> &tools);

} // namespace systole
