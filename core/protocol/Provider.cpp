#include "core/protocol/Provider.h"

#include "core/base/Addresses.h"

#include <QHostAddress>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr QLatin1StringView azureDeployments("/openai/deployments/");

Provider localServer(const QString &name, const QString &title, int port)
{
    return {name, title, Api::ChatCompletions, QUrl(u"http://localhost:%1"_s.arg(port))};
}

Provider service(const QString &title, const QString &url, const QString &model = {},
                 const QString &smallModel = {})
{
    return {.name = title.toLower(),
            .title = title,
            .api = Api::ChatCompletions,
            .baseUrl = QUrl(url),
            .model = model,
            .smallModel = smallModel,
            .keyVariable = title.toUpper() + u"_API_KEY"_s,
            .needsKey = true};
}

Provider vendor(Provider provider, Api api)
{
    provider.api = api;

    return provider;
}

bool isLocalHost(const QString &host)
{
    const QHostAddress address(host);
    if (address.isNull()) {
        static const QRegularExpression local(
            uR"(\A[^.]+\z|\.(localhost|local|lan|internal|home\.arpa)\z)"_s);
        return local.match(host).hasMatch();
    }
    return isPrivateAddress(address);
}

QUrl withPath(QUrl url, const QString &path)
{
    url.setPath(path);
    return url;
}

/// Removes a trailing API endpoint from `path`. An address that ends in an endpoint gives the API's exact
/// location.
QString withoutEndpoint(QString path)
{
    static const QRegularExpression endpoint(
        uR"(/(chat/completions|responses|messages|(?<=/v1/)models)\z)"_s);
    return path.remove(endpoint);
}

} // namespace

const QList<Provider> &providerPresets()
{
    static const QList<Provider> presets{
        vendor(service(u"Anthropic"_s, u"https://api.anthropic.com"_s, u"claude-sonnet-5-6"_s,
                       u"claude-haiku-5-5"_s),
               Api::Messages),
        vendor(service(u"OpenAI"_s, u"https://api.openai.com/v1"_s, u"gpt-6.2-sol"_s, u"gpt-6-luna"_s),
               Api::Responses),
        {.name = planProvider,
         .title = u"ChatGPT"_s,
         .api = Api::Responses,
         .baseUrl = QUrl(u"https://api.openai.com/v1"_s),
         .model = u"gpt-6.2-sol"_s,
         .needsKey = true},
        localServer(u"ollama"_s, u"Ollama"_s, 11434),
        localServer(u"llama.cpp"_s, u"llama.cpp"_s, 9931),
        localServer(u"lmstudio"_s, u"LM Studio"_s, 1234),
        localServer(u"vllm"_s, u"vLLM"_s, 8000),
        service(u"OpenRouter"_s, u"https://openrouter.ai/api/v1"_s),
        service(u"DeepSeek"_s, u"https://api.deepseek.com"_s, u"deepseek-v4-pro"_s, u"deepseek-flash"_s),
        service(u"Gemini"_s, u"https://generativelanguage.googleapis.com/v1beta/openai"_s),
        {u"openai-compatible"_s, u"OpenAI-compatible"_s, Api::ChatCompletions}};
    return presets;
}

std::optional<Provider> findProvider(const QList<Provider> &providers, const QString &name)
{
    const auto found = std::ranges::find(providers, name, &Provider::name);
    return found == providers.end() ? std::nullopt : std::optional(*found);
}

Provider Provider::named(const QString &name)
{
    return findProvider(providerPresets(), name).value_or(Provider{name, name, Api::ChatCompletions});
}

QUrl Provider::origin() const
{
    return baseUrl.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery
                            | QUrl::RemoveFragment);
}

bool Provider::isLocal() const
{
    return isLocalHost(baseUrl.host());
}

bool Provider::isPublicService() const
{
    return !isLocal() && std::ranges::count(providerPresets(), origin(), &Provider::origin) > 0;
}

bool Provider::isOpenRouter() const
{
    return name == u"openrouter" || baseUrl.host() == u"openrouter.ai";
}

bool Provider::isAzureDeployment() const
{
    return baseUrl.path().contains(azureDeployments);
}

QUrl Provider::apiUrl(const QString &path) const
{
    if (isAzureDeployment()) {
        // Only Chat Completions lies under the deployment. The other endpoints are the whole resource's.
        const QString deployment = withoutEndpoint(baseUrl.path());
        return withPath(baseUrl,
                        path == u"chat/completions"
                            ? deployment + u'/' + path
                            : deployment.section(azureDeployments, 0, 0) + u"/openai/"_s + path);
    }
    // Anthropic's clients always add "/v1", so its gateways expect "/v1" even after their own version.
    static const QRegularExpression version(uR"(/v\d+[a-z]*\d*(/|\z))"_s);
    const QString base = withoutEndpoint(baseUrl.path());
    const bool isWhole =
        base != baseUrl.path() || (api == Api::Messages ? base.endsWith(u"/v1") : base.contains(version));
    return withPath(baseUrl, base + (isWhole ? u"/"_s : u"/v1/"_s) + path);
}

QUrl Provider::serverUrl(const QString &path) const
{
    const QString base = withoutEndpoint(baseUrl.path());
    return withPath(baseUrl, (base.endsWith(u"/v1") ? base.chopped(3) : base) + u'/' + path);
}

void Provider::moveTo(const QUrl &url)
{
    const QUrl before = origin();
    baseUrl = url;
    if (origin() == before)
        return;
    keyVariable.clear();
    access = {};
}

std::optional<QUrl> parseBaseUrl(const QString &text)
{
    static const QRegularExpression bareHost(uR"(\A(localhost|[^/:]*\.[^/:]*|[^/]+:\d+)(/|\z))"_s);
    static const QRegularExpression finalSlashes(uR"(/+\z)"_s);
    QUrl url(text.trimmed());
    if (bareHost.match(text.trimmed()).hasMatch()) {
        url = QUrl(u"//"_s + text.trimmed());
        url.setScheme(isLocalHost(url.host()) ? u"http"_s : u"https"_s);
    }
    if (!url.isValid() || (url.scheme() != u"http" && url.scheme() != u"https") || url.host().isEmpty())
        return std::nullopt;

    url = withPath(url.adjusted(QUrl::RemoveFragment), url.path().remove(finalSlashes));
    if (url.host().endsWith(u".azure.com") && (url.path().isEmpty() || url.path() == u"/openai"))
        return withPath(url, u"/openai/v1"_s);
    for (const Provider &preset : providerPresets()) {
        if (preset.needsKey && preset.baseUrl.host() == url.host()
            && preset.baseUrl.path().startsWith(url.path()))
            return withPath(url, preset.baseUrl.path());
    }
    return url;
}

} // namespace systole
