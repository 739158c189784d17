#include "ui/composer/ModelPicker.h"

#include "core/base/Text.h"
#include "ui/composer/EffortSwitch.h"
#include "ui/widgets/DisplayText.h"

#include <QBoxLayout>
#include <QCheckBox>

using namespace Qt::StringLiterals;

namespace systole {

ModelPicker::ModelPicker(ModelMenu::ListModels listModels, QWidget *parent)
    : Button({}, Look::Flat, parent)
    , m_listModels(std::move(listModels))
{
    setObjectName(u"modelPicker"_s);
    setAccessibleDescription(tr("Model"));
    setTrailingIcon({u"chevron-down"_s});
    connect(this, &Button::clicked, this, &ModelPicker::showMenu);
}

void ModelPicker::setModel(const ModelName &model, const QList<Provider> &providers)
{
    m_model = model;
    m_providers = providers;
    m_providers.removeIf(
        [&model](const Provider &each) { return !each.isAdded && each.name != model.provider; });
    refresh();
}

void ModelPicker::setEffort(std::optional<Effort> effort)
{
    m_offersEffort = true;
    m_effort = effort;
    refresh();
}

void ModelPicker::setDetails(const ModelInfo &model)
{
    m_details = model;
    refresh();
}

void ModelPicker::showMenu()
{
    auto *menu = new ModelMenu(m_providers, m_model, m_listModels, this);
    connect(menu, &ModelMenu::picked, this, [this](const ModelName &model) {
        m_model = model;
        refresh();
        emit picked(model);
    });
    if (m_offersEffort)
        addSessionControls(*menu);
    menu->popUp();
}

void ModelPicker::addSessionControls(ModelMenu &menu)
{
    auto *effort = new EffortSwitch(m_effort);
    QHBoxLayout *effortLine = menu.addFooter();
    effortLine->addWidget(new SpanLabel({{effort->accessibleName(), uiFont(12), &Theme::muted}}), 1);
    effortLine->addWidget(effort);
    connect(effort, &EffortSwitch::picked, this, [this, effort] { emit effortPicked(effort->effort()); });

    if (m_details.offersFastMode())
        addFastMode(menu);

    auto *providers = new Button(tr("Add or change providers…"), Look::Link);
    providers->setObjectName(u"providers"_s);
    QHBoxLayout *lastLine = menu.addFooter();
    lastLine->setContentsMargins(8, 0, 8, 0);
    lastLine->addWidget(providers, 0, Qt::AlignLeft);
    connect(providers, &Button::clicked, &menu, &QWidget::close);
    connect(providers, &Button::clicked, this, &ModelPicker::providersRequested);
}

void ModelPicker::addFastMode(ModelMenu &menu)
{
    const double factor = m_details.fastMode.value_or(FastMode()).priceFactor;
    const Prices prices = m_details.prices.value_or(Prices());
    auto *fast = new QCheckBox(tr("Fast mode"));
    fast->setObjectName(u"fastMode"_s);
    fast->setChecked(m_details.usesFastMode());
    fast->setToolTip(tr("The same model, with faster output. Each switch costs the prompt cache."));
    const QString price = tr("%1× the price: $%2 in, $%3 out")
                              .arg(factor)
                              .arg(prices.input * factor)
                              .arg(prices.output * factor);
    auto *label = new SpanLabel({{price, uiFont(12), &Theme::muted}});
    label->setToolTip(tr("US dollars per million tokens"));
    fast->setAccessibleDescription(price);
    QHBoxLayout *line = menu.addFooter();
    line->addWidget(fast, 1);
    line->addWidget(label);
    connect(fast, &QCheckBox::toggled, this, &ModelPicker::fastModePicked);
}

void ModelPicker::refresh()
{
    const Provider provider =
        findProvider(m_providers, m_model.provider).value_or(Provider::named(m_model.provider));
    const QString name = m_model.id.isEmpty() ? tr("Pick a model") : modelInfo(m_model.id).name;
    // The provider is named if there are several and it is not the model's vendor, so that the user sees
    // where a prompt goes.
    const bool isEvident = m_providers.size() == 1 || modelInfo(m_model.id).vendor == provider.name;
    setText((isEvident ? QString() : abridged(provider.title, 14) + u" · "_s) + abridged(name, 28)
            + (m_effort ? u" · "_s + EffortSwitch::nameOf(m_effort) : QString())
            + (m_details.usesFastMode() ? u" · "_s + tr("Fast") : QString()));
    setToolTip(plainToolTip(u"%1 · %2"_s.arg(provider.title, name)));
}

} // namespace systole
