#include "app/environment/ProviderEnvironment.h"

#include "core/protocol/Provider.h"

#include <cstdlib>
#include <cstring>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the variable's value and unsets the variable. It also overwrites the value in memory, so that a
/// command can find the secret neither in its own environment nor in /proc.
QString takeSecretFromEnvironment(const char *name)
{
    char *value = std::getenv(name);
    if (!value)
        return {};
    QString secret = QString::fromUtf8(value).trimmed();
    std::memset(value, 0, std::strlen(value));
    qunsetenv(name);
    return secret;
}

} // namespace

ProviderEnvironment ProviderEnvironment::take()
{
    ProviderEnvironment environment;
    QJsonObject providers;
    // The other providers' keys stay in the environment, since users pass them on to their own servers by
    // name.
    for (const Provider &preset : providerPresets()) {
        if (const QString key = qEnvironmentVariable(qPrintable(preset.keyVariable)).trimmed();
            !key.isEmpty())
            environment.keys[preset.keyVariable] = key;
    }
    environment.keys[tokenVariable] = takeSecretFromEnvironment(tokenVariable.data());
    if (!environment.keys[tokenVariable].isEmpty())
        providers.insert(defaultProvider, QJsonObject());
    constexpr QLatin1StringView headers("ANTHROPIC_CUSTOM_HEADERS");
    environment.settings.insert(u"env", QJsonObject{{headers, takeSecretFromEnvironment(headers.data())}});
    for (const QString &name : {u"anthropic"_s, u"openai"_s}) {
        const QString variable = Provider::named(name).keyVariable;
        if (!takeSecretFromEnvironment(qPrintable(variable)).isEmpty())
            providers.insert(name, QJsonObject());
    }
    if (const QString url = qEnvironmentVariable("ANTHROPIC_BASE_URL"); !url.isEmpty())
        environment.settings.insert(u"baseUrl", url);
    if (const QString url = qEnvironmentVariable("OPENAI_BASE_URL"); !url.isEmpty()) {
        for (const QString &name : {u"openai"_s, u"openai-compatible"_s})
            providers.insert(name, QJsonObject{{u"baseUrl"_s, url}});
    }
    environment.settings.insert(u"providers", providers);
    return environment;
}

} // namespace systole
