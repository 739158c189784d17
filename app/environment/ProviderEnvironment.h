#pragma once

#include <QHash>
#include <QJsonObject>

namespace systole {

/// What the variables of Anthropic's and OpenAI's clients say.
struct ProviderEnvironment {
    QHash<QString, QString> keys; ///< By the names of their variables.
    QJsonObject settings; ///< In the shape of settings.json.

    /// Erases the keys from this process. Call before any thread starts.
    static ProviderEnvironment take();
};

} // namespace systole
