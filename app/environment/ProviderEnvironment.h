#pragma once

#include <QHash>
#include <QJsonObject>

namespace systole {

/// The variable with a gateway's token, which goes wherever ANTHROPIC_API_KEY would.
inline constexpr QLatin1StringView tokenVariable("ANTHROPIC_AUTH_TOKEN");

/// Holds the keys and base URLs from the environment variables that the providers' own clients use.
struct ProviderEnvironment {
    QHash<QString, QString> keys; ///< The API keys, by environment variable name.
    QJsonObject settings; ///< The settings that the variables imply, in the format of settings.json.

    /// Reads the variables and erases Anthropic's and OpenAI's keys from this process's environment. Call it
    /// before any thread starts.
    static ProviderEnvironment take();
};

} // namespace systole
