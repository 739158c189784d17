#include "ui/settings/WelcomePage.h"

#include "core/base/Text.h"
#include "ui/composer/ModelPicker.h"
#include "ui/settings/ChoiceCard.h"
#include "ui/settings/ConnectionForm.h"
#include "ui/settings/StepBadge.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"

#include <QMenu>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the providers that have a card of their own. All other providers share the last card.
const QStringList &vendors()
{
    static const QStringList names{u"anthropic"_s, u"openai"_s, planProvider};
    return names;
}

TextSpans stepTitle(const QString &text)
{
    return {{text, uiFont(13, QFont::DemiBold)}};
}

QVBoxLayout *addStep(QGridLayout *grid, StepBadge *badge, SpanLabel *title)
{
    const int gridRow = grid->rowCount();
    QVBoxLayout *layout = column(nullptr, {0, 1, 0, 22}, 8);
    layout->addWidget(title);
    grid->addWidget(badge, gridRow, 0);
    grid->addLayout(layout, gridRow, 1);
    return layout;
}

} // namespace

WelcomePage::WelcomePage(Backend &backend, QWidget *parent)
    : QWidget(parent)
    , m_backend(backend)
    , m_connectionBadge(new StepBadge(2, true))
    , m_folderBadge(new StepBadge(3, false))
    , m_connectionTitle(new SpanLabel)
    , m_connection(new ConnectionForm(backend))
    , m_others(new Button({}))
    , m_modelPicker(
          new ModelPicker([&backend](const Provider &provider) { return backend.listModels(provider, {}); }))
    , m_open(new Button({}, Button::Look::Primary))
    , m_problem(new TextLabel({}, uiFont(), &Theme::red))
{
    auto *content = new QWidget;
    content->setFixedWidth(624);
    auto *grid = new QGridLayout(content);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(0);
    auto *logo = new SpanLabel({TextSpan::of({u"logo"_s, &Theme::accent, 28})});
    logo->setFixedSize(28, 32);
    grid->addWidget(logo, 0, 0);
    grid->addWidget(new TextLabel(tr("Welcome to Systole"), uiFont(24, QFont::DemiBold), &Theme::text), 0, 1);
    auto *subtitle = new TextLabel(
        tr("Connect a model and open a project. You can change all of this later in Settings."));
    subtitle->setContentsMargins(0, 6, 0, 26);
    grid->addWidget(subtitle, 1, 1);
    addProviderStep(grid);
    addConnectionStep(grid);
    addFolderStep(grid);

    QVBoxLayout *layout = column(this, {16, 8, 16, 0});
    layout->addStretch(2);
    layout->addWidget(content, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    setFocusProxy(m_connection);
    fixTabOrder(*content);
}

void WelcomePage::addProviderStep(QGridLayout *grid)
{
    QHBoxLayout *cards = row(nullptr, {}, 8);
    const auto addCard = [&](const QString &name, const QString &text, const QString &detail, int stretch) {
        auto *card = new ChoiceCard(text, detail);
        card->setObjectName(name + u"Card"_s);
        m_cards.addButton(card, int(m_cards.buttons().size()));
        cards->addWidget(card, stretch);
    };
    for (const QString &name : vendors())
        addCard(name, Provider::named(name).title, name == planProvider ? tr("Your plan") : tr("API key"), 3);
    addCard(u"other"_s, tr("Local or compatible server"), tr("Ollama, llama.cpp, any URL"), 5);

    auto *badge = new StepBadge(1, true);
    badge->setState(StepBadge::State::Done);
    addStep(grid, badge, new SpanLabel(stepTitle(tr("Pick a provider"))))->addLayout(cards);
    connect(&m_cards, &QButtonGroup::idClicked, this,
            [this](int card) { choose(vendors().value(card, otherProviders().value(0).name)); });
}

void WelcomePage::addConnectionStep(QGridLayout *grid)
{
    m_others->setObjectName(u"otherProviders"_s);
    m_others->setAccessibleDescription(tr("Kind of server"));
    m_others->setHeight(32);
    m_others->setTrailingIcon({u"chevron-down"_s});
    m_connection->addBeforeAddress(m_others);
    m_connection->addToOutcome(new SpanLabel({TextSpan::hint(tr("Model"))}));
    m_connection->addToOutcome(m_modelPicker);
    addStep(grid, m_connectionBadge, m_connectionTitle)->addWidget(m_connection);

    connect(m_others, &Button::clicked, this, &WelcomePage::offerOthers);
    connect(m_connection, &ConnectionForm::changed, this, &WelcomePage::refresh);
    connect(m_connection, &ConnectionForm::keySaveStarted, this,
            [this](const QFuture<Result<void>> &storing) {
                whenFinished(storing, this, [this](const Result<void> &stored) {
                    if (!stored)
                        emit keyNotStored(stored.error().message);
                });
            });
    connect(m_connection, &ConnectionForm::connected, this, [this](const QList<ServedModel> &models) {
        const Provider provider = m_connection->provider();
        const auto isIt = [this](const ServedModel &model) { return model.matchesName(m_model); };
        if ((modelOn(provider, m_model).isSelfHosted() || provider.usesPlan())
            && std::ranges::none_of(models, isIt))
            m_model = firstLocalModel(models).id;
        m_modelPicker->setModel({provider.name, m_model}, {provider});
        m_connection->setModel(m_model);
        commit();
        (m_model.isEmpty() ? m_modelPicker : m_open)->setFocus();
    });
    connect(m_modelPicker, &ModelPicker::picked, this, [this](const ModelName &model) {
        m_model = model.id;
        m_connection->setModel(m_model);
        commit();
    });
}

void WelcomePage::addFolderStep(QGridLayout *grid)
{
    m_open->setObjectName(u"openFolder"_s);
    m_open->setHeight(32);
    m_open->setLeadingIcon({u"folder"_s, &Theme::onAccent});
    m_problem->setObjectName(u"problem"_s);
    m_problem->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QHBoxLayout *actions = row(nullptr, {}, 12);
    actions->addWidget(m_open);
    actions->addWidget(new SpanLabel({TextSpan::hint(tr("or drop a folder on this window"))}), 1);
    auto *remote = new Button(tr("Open a remote folder…"), Button::Look::Link);
    remote->setObjectName(u"openRemote"_s);
    actions->addWidget(remote);
    connect(remote, &Button::clicked, this, &WelcomePage::remoteFolderRequested);

    QVBoxLayout *step = addStep(grid, m_folderBadge, new SpanLabel(stepTitle(tr("Open a folder"))));
    step->addWidget(new TextLabel(tr("Edits wait for your review before they reach the disk.")));
    step->addLayout(actions);
    step->addWidget(m_problem);

    connect(m_open, &Button::clicked, this, [this] {
        commit();
        if (m_destination.isEmpty())
            emit folderRequested();
        else
            emit continueRequested();
    });
}

void WelcomePage::present(const Settings &settings, const QString &destination)
{
    m_settings = settings;
    m_presented = settings.provider;
    m_destination = destination;
    m_problem->hide();
    for (QAbstractButton *card : m_cards.buttons()) {
        const QString vendor = vendors().value(m_cards.id(card));
        card->setEnabled(vendor.isEmpty() ? !otherProviders().isEmpty()
                                          : findProvider(settings.providers, vendor).has_value());
    }
    choose(settings.provider);
}

std::optional<ModelName> WelcomePage::pickedModel() const
{
    const QString provider = m_connection->provider().name;
    return provider != m_presented && m_connection->isComplete() ? std::optional(ModelName{provider, m_model})
                                                                 : std::nullopt;
}

void WelcomePage::showProblem(const QString &text)
{
    m_problem->setText(text);
    m_problem->show();
}

QFuture<Result<void>> WelcomePage::commit()
{
    if (!m_connection->isComplete())
        return m_lastSave;
    m_connection->commitKey();
    Provider chosen = m_connection->provider();
    chosen.model = m_model;
    Provider &saved = *std::ranges::find(m_settings.providers, chosen.name, &Provider::name);
    if (chosen.baseUrl != saved.baseUrl || chosen.model != saved.model)
        save(UserSetting::provider(std::exchange(saved, chosen), chosen));
    if (std::exchange(m_settings.provider, chosen.name) != chosen.name)
        save(UserSetting::model({chosen.name}));
    return m_lastSave;
}

QList<Provider> WelcomePage::otherProviders() const
{
    QList<Provider> others = m_settings.providers;
    others.removeIf([](const Provider &provider) { return vendors().contains(provider.name); });
    return others;
}

void WelcomePage::offerOthers()
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Provider &provider : otherProviders())
        menu->addAction(plainCaption(provider.title), this, [this, name = provider.name] {
            choose(name);
            m_connection->setFocus();
        });
    menu->popup(m_others->mapToGlobal(m_others->rect().bottomLeft()));
}

void WelcomePage::choose(const QString &name)
{
    const Provider provider = findProvider(m_settings.providers, name).value_or(Provider::named(name));
    const bool isVendor = vendors().contains(name);
    m_model = provider.model;
    m_cards.button(int(isVendor ? vendors().indexOf(name) : vendors().size()))->setChecked(true);
    m_connectionTitle->setSpans(stepTitle(provider.usesPlan() ? tr("Sign in")
                                              : isVendor      ? tr("Add your API key")
                                                              : tr("Connect to it")));
    m_others->setText(abridged(provider.title, 24));
    m_others->setVisible(!isVendor);
    // Show the address unless it is the vendor's own, so that the user sees where the key will be sent.
    m_connection->present(provider, !isVendor || provider.baseUrl != Provider::named(name).baseUrl);
}

void WelcomePage::save(const UserSetting &setting)
{
    m_lastSave = m_backend.saveSetting(setting);
    emit saveStarted(m_lastSave);
    whenFinished(m_lastSave, this, [this](const Result<void> &saved) {
        if (!saved)
            showProblem(saved.error().message);
    });
}

void WelcomePage::refresh()
{
    const bool canResume = m_connection->isComplete();
    m_connectionBadge->setState(m_connection->hasKeyOrPassedTest() ? StepBadge::State::Done
                                                                   : StepBadge::State::Current);
    m_folderBadge->setState(canResume ? StepBadge::State::Current : StepBadge::State::Ahead);
    m_open->setEnabled(canResume);
    m_open->setKeyHint(m_destination.isEmpty() ? tr("Ctrl+O") : QString());
    m_open->setText(m_destination.isEmpty() ? tr("Open folder…")
                                            : tr("Continue to %1").arg(abridged(m_destination, 30)));
}

} // namespace systole
