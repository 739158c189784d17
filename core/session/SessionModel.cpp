#include "core/session/SessionModel.h"

namespace systole {
namespace {

constexpr int roomyWindow = 32'000;

} // namespace

SessionModel::SessionModel(const SessionPlan &plan, ModelClient &client)
    : m_client(client)
    , m_providers(plan.project.settings.providers)
    , m_trust(plan.project.settings.trust.state)
    , m_effort(plan.project.settings.effort)
    , m_isFast(plan.project.settings.fastMode)
    , m_lostOrigin(plan.previousOrigin)
{
    Provider provider = plan.project.settings.chosenProvider();
    provider.isFast = m_isFast;
    m_model = modelOn(provider, provider.model);
    connect(&client, &ModelClient::fastModePaused, this, [this](const ModelError &refusal) {
        warnOnce(tr("Fast mode is not available (%1), so the model runs at normal speed and price. It is "
                    "tried again every ten minutes.")
                     .arg(refusal.cause()));
    });
}

QString SessionModel::blockedReason() const
{
    if (m_lostOrigin.isEmpty())
        return {};
    return tr("This session was held at %1, and the provider “%2” no longer leads there, so nothing was "
              "sent. Pick "
              "the model to go on with, or give --provider.")
        .arg(m_lostOrigin, m_model.provider.name);
}

std::optional<ModelInfo> SessionModel::fallback() const
{
    const Provider &provider = m_model.provider;
    return provider.fallbackModel.isEmpty() ? std::nullopt
                                            : std::optional(modelOn(provider, provider.fallbackModel));
}

Result<ModelInfo> SessionModel::named(const ModelName &name) const
{
    const auto provider = providerNamed(name.provider);
    if (!provider)
        return fail(ErrorKind::NotFound, tr("There is no provider “%1” any more.").arg(name.provider));
    return modelOn(*provider, name.id.isEmpty() ? provider->model : name.id);
}

void SessionModel::choose(const ModelName &name)
{
    if (const auto model = named(name)) {
        m_model = *model;
        m_lostOrigin.clear();
        emit chosen(m_model);
    } else {
        emit warned(model.error().message);
    }
    emit changed();
    prefetchInfo();
}

void SessionModel::chooseByWords(const QString &words)
{
    ModelName name{m_model.provider.name, words};
    for (const Provider &provider : std::as_const(m_providers)) {
        if (words == provider.name || words.startsWith(provider.name + u' '))
            name = {provider.name, words.sliced(provider.name.size()).trimmed()};
    }
    choose({name.provider, resolveModelName(name.id)});
}

void SessionModel::setEffort(std::optional<Effort> effort)
{
    m_effort = effort;
    emit changed();
}

void SessionModel::setFastMode(bool isOn)
{
    m_isFast = isOn;
    m_model.provider.isFast = isOn;
    emit chosen(m_model);
    emit changed();
}

void SessionModel::prefetchInfo()
{
    // Only a self-hosted server may be contacted before the user has sent a prompt.
    if (!m_model.isSelfHosted())
        return;
    whenFinished(m_client.describe(m_model, CachePolicy::WithoutLoading), this,
                 [this](const Description &described) {
                     if (described)
                         update(*described);
                 });
}

void SessionModel::storeDetails(const ModelInfo &described)
{
    update(described);
    const int window = described.contextWindow;
    if (described.server != ServerKind::Ollama || described.windowIsGuessed
        || window >= described.provider.contextWindow.value_or(roomyWindow))
        return;
    warnOnce(
        tr("Ollama gives %1 a context window of only %2 tokens, and would drop older messages in silence. "
           "Systole keeps the conversation within that. %3")
            .arg(described.name, QString::number(window), described.howToRaiseWindow()));
}

void SessionModel::warnOnce(const QString &warning)
{
    if (std::exchange(m_lastWarning, warning) != warning)
        emit warned(warning);
}

void SessionModel::applySettings(const Settings &settings)
{
    // A project loses trust when, say, one of its hooks changes. That must not move the conversation away
    // from a server that the project's settings name.
    const bool lostTrust = m_trust == FolderTrust::State::Trusted && settings.trust.state != m_trust;
    if (lostTrust || settings.providers == m_providers)
        return;
    m_trust = settings.trust.state;
    m_providers = settings.providers;
    if (const auto provider = providerNamed(m_model.provider.name);
        provider && provider->isAdded && m_lostOrigin.isEmpty() && *provider != m_model.provider)
        choose(m_model.fullName());
    else
        emit changed();
}

std::optional<Provider> SessionModel::providerNamed(const QString &name) const
{
    auto provider = findProvider(m_providers, name);
    if (provider)
        provider->isFast = m_isFast;
    return provider;
}

void SessionModel::update(const ModelInfo &described)
{
    const bool isCurrent =
        described.provider == m_model.provider && (m_model.id.isEmpty() || described.id == m_model.id);
    if (isCurrent && std::exchange(m_model, described) != described)
        emit changed();
}

} // namespace systole
