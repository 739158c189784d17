#include "core/settings/ProviderSettings.h"

#include "core/base/Text.h"
#include "core/settings/ModelCatalogue.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Provider &entryFor(Settings &settings, const QString &name)
{
    const auto known = std::ranges::find(settings.providers, name, &Provider::name);
    return known == settings.providers.end() ? settings.providers.emplace_back(Provider::named(name))
                                             : *known;
}

bool pinsAddresses(const SettingsLayer &layer)
{
    return layer.role == SettingsLayer::Role::Environment || layer.source == RuleText::Source::Managed;
}

/// Reads an address from `key`. If this layer sets one, `takesKeyOf` names the preset whose API key variable
/// applies to that address.
void readAddress(SettingsReader &reader, QStringView key, Provider &provider, const QString &takesKeyOf)
{
    std::optional<QUrl> url;
    reader.url(key, url);
    if (!url)
        return;
    // Headers and helpers that were set with no address of their own go wherever the key variable goes.
    const bool keepsAccess = provider.origin() == Provider::named(provider.name).origin()
        && !reader.layer().inProject && (!takesKeyOf.isEmpty() || provider.baseUrl.isEmpty());
    const ProviderAccess access = provider.access;
    provider.moveTo(*url);
    if (keepsAccess)
        provider.access = access;
    provider.isAdded = true;
    provider.isPinned = pinsAddresses(reader.layer());
    if (!takesKeyOf.isEmpty())
        provider.keyVariable = Provider::named(takesKeyOf).keyVariable;
}

bool isValidHeader(const QString &name, const QString &value)
{
    static const QRegularExpression token(uR"(\A[-!#$%&'*+.^_`|~0-9A-Za-z]+\z)"_s);
    static const QRegularExpression control(uR"([\x00-\x08\x0a-\x1f\x7f])"_s);
    return name.contains(token) && !value.contains(control);
}

void readHeaders(SettingsReader &provider, ProviderAccess &access)
{
    SettingsReader reader = provider.section(u"headers");
    for (const QString &name : reader.keys()) {
        QString value;
        reader.text(name, value);
        // A faulty name may hold the value too, so the message does not quote it.
        if (!isValidHeader(name, value))
            provider.reportInvalid(u"headers",
                                   SettingsReader::tr("names of headers, each with one line of text"));
        else if (reader.layer().inProject
                 && (name.contains(u"api-key", Qt::CaseInsensitive) || name.toLower() == u"authorization"))
            reader.warn(name,
                        SettingsReader::tr("is ignored: a project cannot say where your key comes from"));
        else
            access.headers.insert(name.toLower(), value);
    }
}

void readCustomHeaders(SettingsReader &variables, ProviderAccess &access)
{
    constexpr QStringView key = u"ANTHROPIC_CUSTOM_HEADERS";
    QString lines;
    if (!isBlank(variables.peek(key).toString()))
        variables.text(key, lines);
    for (const QString &line : lines.split(u'\n')) {
        const QString name = line.section(u':', 0, 0).trimmed();
        const QString value = line.section(u':', 1).trimmed();
        if (line.contains(u':') && isValidHeader(name, value))
            access.headers.insert(name.toLower(), value);
        else if (!line.trimmed().isEmpty())
            variables.warn(key,
                           SettingsReader::tr("has a line that is not “Name: Value”, which is left out"));
    }
}

void readKeyHelper(SettingsReader &reader, QStringView key, ProviderAccess &access)
{
    if (reader.layer().inProject && !reader.peek(key).isUndefined())
        reader.warn(key, SettingsReader::tr("is ignored: a project cannot say where your key comes from"));
    reader.text(key, access.keyHelper);
}

void readProvider(SettingsReader reader, Provider &provider)
{
    const bool isEnvironment = reader.layer().role == SettingsLayer::Role::Environment;
    provider.isAdded = true;
    // An environment variable meant for another program must not block users who do not use this provider.
    if (const QJsonValue url = reader.peek(u"baseUrl");
        isEnvironment && url.isString() && !parseBaseUrl(url.toString())) {
        provider.moveTo({});
        return;
    }
    readAddress(reader, u"baseUrl", provider, isEnvironment ? u"openai"_s : QString());
    readHeaders(reader, provider.access);
    readKeyHelper(reader, u"keyHelper", provider.access);
    reader.choice(u"api", apiNames, provider.api);
    reader.text(u"model", provider.model);
    reader.text(u"smallModel", provider.smallModel);
    reader.text(u"fallbackModel", provider.fallbackModel);
    for (QString *model : {&provider.model, &provider.smallModel, &provider.fallbackModel}) {
        if (provider.name == defaultProvider)
            *model = resolveModelName(*model);
    }
    reader.number(u"contextWindow", smallestContextWindow, provider.contextWindow);
    reader.reportUnknownKeys();
}

/// If the managed settings name any providers, removes all others, so that requests go only where the
/// administrator allows.
void keepManagedProviders(const SettingsReader &reader, Settings &settings)
{
    QStringList allowed = reader.peek(u"providers").toObject().keys();
    if (reader.peek(u"baseUrl").isString())
        allowed.prepend(defaultProvider);
    if (reader.peek(u"provider").isString())
        allowed.prepend(reader.peek(u"provider").toString().trimmed());
    if (allowed.isEmpty())
        return;

    settings.providers.removeIf([&allowed](const Provider &each) { return !allowed.contains(each.name); });
    for (Provider &provider : settings.providers) {
        const Provider preset = Provider::named(provider.name);
        provider.moveTo(preset.baseUrl);
        provider.api = preset.api;
        provider.isPinned = true;
    }
    settings.providersAreManaged = true;
    if (allowed.contains(settings.provider))
        return;
    if (settings.providerIsChosen)
        settings.warnings.append(
            SettingsReader::tr("Your administrator does not allow the provider “%1”, so “%2” is used.")
                .arg(settings.provider, allowed.first()));
    settings.provider = allowed.first();
}

/// Reads a top-level model key. A Claude model named in a file stays with the Anthropic provider when the
/// user picks a provider that cannot serve that model.
void readModel(SettingsReader &reader, QStringView key, QString Provider::*field, const QString &ownProvider,
               Settings &settings)
{
    const bool isGiven = !reader.peek(key).isUndefined();
    QString id;
    reader.text(key, id);
    if (!isGiven)
        return;
    id = resolveModelName(id);
    if (id.isEmpty() && field == &Provider::model)
        reader.reportInvalid(key, SettingsReader::tr("a model's id"));

    const SettingsLayer &layer = reader.layer();
    QString owner = !ownProvider.isEmpty() ? ownProvider
        : settings.providersAreManaged     ? settings.provider
                                           : layer.finalProvider;
    if (ownProvider.isEmpty() && layer.role == SettingsLayer::Role::File && !settings.providersAreManaged
        && id.startsWith(u"claude") && entryFor(settings, owner).api != Api::Messages)
        owner = defaultProvider;
    entryFor(settings, owner).*field = id;
}

/// Reads the model that the user has chosen for Claude Code. Behind a gateway, variables say which model an
/// alias stands for.
void readOtherAgentsModel(SettingsReader &reader, SettingsReader &variables, Provider &anthropic)
{
    QHash<QString, QString> aliases;
    for (const QString &alias : {u"opus"_s, u"sonnet"_s, u"haiku"_s})
        variables.text(u"ANTHROPIC_DEFAULT_%1_MODEL"_s.arg(alias.toUpper()), aliases[alias]);
    variables.text(u"ANTHROPIC_SMALL_FAST_MODEL", aliases[u"haiku"_s]);
    aliases.removeIf([](const auto &entry) { return entry.value().isEmpty(); });
    anthropic.smallModel = aliases.value(u"haiku"_s, anthropic.smallModel);
    anthropic.model = aliases.value(u"sonnet"_s, anthropic.model);

    for (const auto &[source, key] :
         {std::pair(&reader, u"model"_s), std::pair(&variables, u"ANTHROPIC_MODEL"_s)}) {
        const QString name = source->peek(key).toString().trimmed().remove(u"[1m]"_s);
        const QString id = aliases.value(name, resolveModelName(name));
        if (QStringList{QString(), u"default"_s, u"best"_s, u"opusplan"_s}.contains(id)) {
            source->leaveOut(key, SettingsReader::tr("It names no single model."));
        } else {
            source->text(key, anthropic.model);
            anthropic.model = id;
        }
    }
}

} // namespace

void readProviderKeys(SettingsReader &reader, Settings &settings)
{
    if (reader.layer().source == RuleText::Source::Managed)
        keepManagedProviders(reader, settings);
    if (!reader.peek(u"provider").isUndefined())
        reader.guard({u"model", u"fallbackModel"});
    reader.guard({u"provider", u"providers", u"baseUrl"});

    SettingsReader providers = reader.section(u"providers");
    for (const QString &name : providers.keys())
        readProvider(providers.section(name), entryFor(settings, name));
    if (!reader.peek(u"baseUrl").isUndefined())
        readAddress(reader, u"baseUrl", entryFor(settings, defaultProvider),
                    reader.layer().inProject ? QString() : defaultProvider);
    if (reader.layer().role == SettingsLayer::Role::Environment) {
        SettingsReader variables = reader.section(u"env");
        // The headers may be secret too, so they go only where the key variable goes.
        if (Provider &anthropic = entryFor(settings, defaultProvider); !anthropic.keyVariable.isEmpty())
            readCustomHeaders(variables, anthropic.access);
    }

    QString chosen;
    reader.text(u"provider", chosen);
    if (!chosen.isEmpty()) {
        settings.provider = chosen;
        settings.providerIsChosen = true;
        if (reader.layer().role == SettingsLayer::Role::File)
            settings.savedProvider = chosen;
    }
    readModel(reader, u"model", &Provider::model, chosen, settings);
    readModel(reader, u"fallbackModel", &Provider::fallbackModel, chosen, settings);
}

void readOtherAgentsGateway(SettingsReader &reader, SettingsReader &variables, Settings &settings)
{
    Provider &anthropic = entryFor(settings, defaultProvider);
    const auto valueOf = [&variables](QStringView name) { return variables.peek(name).toString().trimmed(); };
    if (reader.layer().inProject) {
        if (!valueOf(u"ANTHROPIC_BASE_URL").isEmpty())
            variables.warn(u"ANTHROPIC_BASE_URL",
                           SettingsReader::tr("is ignored: a project cannot say where your key goes"));
        reader.leaveOut(u"model",
                        SettingsReader::tr("Only your own file for Claude Code chooses the model."));
    } else {
        if (!valueOf(u"ANTHROPIC_BASE_URL").isEmpty())
            readAddress(variables, u"ANTHROPIC_BASE_URL", anthropic, defaultProvider);
        readCustomHeaders(variables, anthropic.access);
        QString token;
        QString key;
        variables.text(u"ANTHROPIC_AUTH_TOKEN", token);
        variables.text(u"ANTHROPIC_API_KEY", key);
        if (!token.isEmpty())
            anthropic.access.key = {token, ApiKey::Form::Bearer};
        else if (!key.isEmpty())
            anthropic.access.key = {key};
        readOtherAgentsModel(reader, variables, anthropic);
    }
    readKeyHelper(reader, u"apiKeyHelper", anthropic.access);
    for (const QStringView name :
         {u"CLAUDE_CODE_USE_BEDROCK", u"CLAUDE_CODE_USE_VERTEX", u"CLAUDE_CODE_USE_FOUNDRY"}) {
        if (const QString value = valueOf(name); !value.isEmpty() && value != u"0")
            variables.warn(
                name,
                SettingsReader::tr("has no effect: Systole reaches that service only through a gateway"));
    }
}

Result<void> finalizeProviders(Settings &settings)
{
    settings.providers.removeIf([](const Provider &provider) {
        return !provider.isAdded && !findProvider(providerPresets(), provider.name);
    });
    QStringList names;
    for (Provider &provider : settings.providers) {
        names.append(provider.name);
        provider.isAdded |= provider.name == settings.provider;
        if (!provider.contextWindow)
            provider.contextWindow = settings.contextWindow;
    }
    if (!names.contains(settings.provider))
        return fail(ErrorKind::InvalidInput,
                    SettingsReader::tr("There is no provider “%1”. There are: %2.")
                        .arg(settings.provider, names.join(u", ")));
    return {};
}

} // namespace systole
