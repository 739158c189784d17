#pragma once

#include <QHash>
#include <QJsonObject>

namespace systole {

/// Holds the keys and base URLs from the environment variables that Anthropic's and OpenAI's clients use.
struct ProviderEnvironment {
    QHash<QString, QString> keys; ///< The API keys, by environment variable name.
    QJsonObject settings; ///< The settings that the variables imply, in the format of settings.json.

    /// Reads the variables and erases the keys from this process's environment. Call it before any thread
    /// starts.
    static ProviderEnvironment take();
};

} // namespace systole
