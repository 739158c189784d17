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
    takeSecretFromEnvironment("ANTHROPIC_AUTH_TOKEN");
    for (const QString &name : {u"anthropic"_s, u"openai"_s}) {
        const QString variable = Provider::named(name).keyVariable;
        if (const QString secret = takeSecretFromEnvironment(qPrintable(variable)); !secret.isEmpty()) {
            environment.keys[variable] = secret;
            providers.insert(name, QJsonObject());
        }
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
