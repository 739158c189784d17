#pragma once

#include "core/base/EnumNames.h"
#include "core/conversation/ModelName.h"
#include "core/protocol/ApiKey.h"

#include <QMap>
#include <QUrl>

namespace systole {

enum class Api { Messages, Responses, ChatCompletions };
inline constexpr auto apiNames = enumNames<Api>({
    {Api::Messages, u"anthropic"},
    {Api::Responses, u"openai"},
    {Api::ChatCompletions, u"openai-compatible"},
});

/// The name of the provider that a ChatGPT plan pays for. The user signs in, and has no key.
inline const QString planProvider = QStringLiteral("chatgpt");
inline const QString planUsageUrl = QStringLiteral("https://chatgpt.com/settings/usage");

/// What settings add to each request to a provider. These values may be secrets, so they hold only for the
/// origin that they were set for.
struct ProviderAccess {
    QMap<QString, QString> headers;
    QString keyHelper; ///< A shell command that prints the key.
    ApiKey key; ///< The key in Claude Code's settings, if any.

    bool operator==(const ProviderAccess &) const = default;
};

/// A server that runs models. Its name is either a preset's name or a name that the user chose.
struct Provider {
    QString name = defaultProvider;
    QString title;
    Api api = Api::Messages;
    QUrl baseUrl;
    QString model; ///< If empty, the first model that a local server lists is used.
    QString smallModel; ///< The model for requests beside the conversation, such as titles.
    QString fallbackModel; ///< The model that takes over if `model` is overloaded or not found.
    std::optional<int> contextWindow;
    QString keyVariable; ///< The environment variable that holds the key for this address, if any.
    bool needsKey = false;
    bool isAdded = false; ///< True if the user has set up the provider. Otherwise it is only a preset.
    bool isPinned = false; ///< True if the environment or an administrator sets the address.
    bool isFast = false; ///< True if the user wants fast mode, for the models that have it.
    ProviderAccess access;

    /// Returns the preset called `name` or, if there is none, an OpenAI-compatible provider with no address.
    static Provider named(const QString &name);

    QUrl origin() const;
    /// Returns true if the server is on this machine or on the local network.
    bool isLocal() const;
    /// Returns true if the server has the origin of a preset and is not local.
    bool isPublicService() const;
    bool isOpenRouter() const;
    bool usesPlan() const { return name == planProvider; }
    /// Returns true if the address is that of a deployment in Azure OpenAI's dated API.
    bool isAzureDeployment() const;
    /// Returns the URL of an API endpoint, such as "models".
    QUrl apiUrl(const QString &path) const;
    /// Returns the URL of a server path outside the API, such as "api/ps".
    QUrl serverUrl(const QString &path) const;

    /// Sets the base URL. Clears `keyVariable` and `access` if the origin changes, so that no secret is sent
    /// to another server.
    void moveTo(const QUrl &url);

    bool operator==(const Provider &) const = default;
};

const QList<Provider> &providerPresets();
std::optional<Provider> findProvider(const QList<Provider> &providers, const QString &name);

/// Parses an address that a user has pasted, with or without a scheme, version, endpoint or final slash.
/// Returns std::nullopt unless the result is a valid HTTP or HTTPS URL.
std::optional<QUrl> parseBaseUrl(const QString &text);

} // namespace systole
