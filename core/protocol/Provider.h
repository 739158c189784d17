#pragma once

#include "core/base/EnumNames.h"
#include "core/conversation/ModelName.h"

#include <QUrl>

namespace systole {

enum class Api { Messages, Responses, ChatCompletions };
inline constexpr auto apiNames = enumNames<Api>({
    {Api::Messages, u"anthropic"},
    {Api::Responses, u"openai"},
    {Api::ChatCompletions, u"openai-compatible"},
});

/// A server that runs models, under a name of the user's or a preset's.
struct Provider {
    QString name = defaultProvider;
    QString title;
    Api api = Api::Messages;
    QUrl baseUrl;
    QString model; ///< If it is empty, a local server's first.
    QString smallModel;
    QString fallbackModel;
    std::optional<int> contextWindow;
    QString keyVariable; ///< The variable whose key is meant for this address, if any is.
    bool needsKey = false;
    bool isAdded = false; ///< The user has set it up. Any other is only a preset.
    bool isPinned = false; ///< The environment or an administrator sets its address.

    /// The preset of that name or, failing that, a compatible server without an address.
    static Provider named(const QString &name);

    QUrl origin() const;
    /// On this machine or its network.
    bool isLocal() const;
    /// At the address of a preset that is not local.
    bool isPublicService() const;
    /// One of the API's own paths, such as "models".
    QUrl apiUrl(const QString &path) const;
    /// A path beside the API, such as "api/ps".
    QUrl serverUrl(const QString &path) const;

    /// The key from the environment does not follow to another origin.
    void moveTo(const QUrl &url);

    bool operator==(const Provider &) const = default;
};

const QList<Provider> &providerPresets();
std::optional<Provider> findProvider(const QList<Provider> &providers, const QString &name);

/// An address as people paste it: with or without a scheme, a version, an endpoint or a final slash.
std::optional<QUrl> parseBaseUrl(const QString &text);

} // namespace systole
