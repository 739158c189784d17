#include "ui/settings/ProvidersPage.h"

#include "ui/settings/ProviderForm.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/widgets/SpanDelegate.h"

#include <QListWidget>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace systole {

ProvidersPage::ProvidersPage(Backend &backend, const Settings &settings, const std::optional<Provider> &inUse,
                             QWidget *parent)
    : QWidget(parent)
    , m_backend(backend)
    , m_settings(settings)
    , m_default(settings.savedProvider)
    , m_list(new QListWidget)
    , m_add(new Button(tr("Add")))
    , m_remove(new Button(tr("Remove")))
    , m_heading(new SpanLabel)
    , m_makeDefault(new Button(tr("Use for new sessions")))
    , m_details(column(nullptr, {}, 8))
{
    m_makeDefault->setObjectName(u"makeDefault"_s);
    QHBoxLayout *heading = row(nullptr, {}, 8);
    heading->addWidget(m_heading, 1);
    heading->addWidget(m_makeDefault);
    m_heading->setFixedHeight(28);
    m_details->addLayout(heading);
    QHBoxLayout *layout = row(this, {0, 4, 0, 0}, 20);
    layout->addWidget(makeList());
    layout->addLayout(m_details, 1);

    const Provider first = inUse.value_or(settings.chosenProvider());
    const auto isFirst = [&first](const Provider &each) {
        return each.name == first.name && each.baseUrl == first.baseUrl;
    };
    for (const Provider &provider : settings.providers) {
        if (provider.isAdded || isFirst(provider))
            append({provider});
    }
    if (std::ranges::none_of(settings.providers, isFirst))
        append({first, first.baseUrl.isEmpty()});

    connect(m_list, &QListWidget::currentRowChanged, this, &ProvidersPage::showCurrent);
    connect(m_add, &Button::clicked, this, &ProvidersPage::offerPresets);
    connect(m_remove, &Button::clicked, this, &ProvidersPage::askToRemove);
    connect(m_makeDefault, &Button::clicked, this, [this] {
        const QString former = std::exchange(m_default, m_entries.at(m_list->currentRow()).provider.name);
        m_list->setFocus();
        refresh();
        emit changed(UserSetting::model({m_default}, isListed(former) ? former : QString()));
    });
    m_list->setCurrentRow(
        int(std::ranges::find_if(m_entries, isFirst, &Entry::provider) - m_entries.begin()));
}

void ProvidersPage::commit()
{
    if (m_form)
        m_form->commit();
}

void ProvidersPage::showProviders(const Settings &settings)
{
    m_default = settings.savedProvider;
    for (Entry &entry : m_entries) {
        if (entry.isUsersOwn)
            entry.provider = findProvider(settings.providers, entry.provider.name).value_or(entry.provider);
    }
    showCurrent();
}

QWidget *ProvidersPage::makeList()
{
    m_list->setObjectName(u"providerList"_s);
    m_list->setAccessibleName(tr("Providers"));
    m_list->setItemDelegate(new SpanDelegate(
        28,
        [this](const QModelIndex &index) {
            const auto [provider, isUsersOwn] = m_entries.value(index.row());
            const QString role = !isUsersOwn ? tr("project")
                : provider.name == m_default ? tr("default")
                                             : QString();
            return SpanDelegate::Content{{{provider.title}}, {TextSpan::hint(role)}};
        },
        this));
    m_add->setObjectName(u"addProvider"_s);
    m_add->setTrailingIcon({u"chevron-down"_s});
    m_remove->setObjectName(u"removeProvider"_s);

    QHBoxLayout *buttons = row(nullptr, {}, 8);
    buttons->addWidget(m_add);
    buttons->addWidget(m_remove);
    buttons->addStretch();
    auto *side = new QWidget;
    side->setFixedWidth(200);
    QVBoxLayout *layout = column(side, {}, 8);
    layout->addWidget(boxed(m_list, {1, 6, 1, 6}), 1);
    layout->addLayout(buttons);
    return side;
}

void ProvidersPage::offerPresets()
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Provider &preset : providerPresets())
        menu->addAction(preset.baseUrl.isEmpty() ? tr("Another server…") : preset.title, this,
                        [this, preset] { add(preset); });
    menu->popup(m_add->mapToGlobal(QPoint(0, -menu->sizeHint().height())));
}

void ProvidersPage::add(const Provider &preset)
{
    const auto addAs = [this](const Provider &provider) {
        emit changed(UserSetting::provider(Provider::named(provider.name), provider));
        append({provider});
        m_list->setCurrentRow(m_list->count() - 1);
        m_form->setFocus();
    };
    if (!isListed(preset.name) && !preset.baseUrl.isEmpty()) {
        addAs(preset);
        return;
    }
    MessageDialog::askForLine(this, tr("Name the provider"), {}, tr("Add"), [=, this](const QString &name) {
        if (isListed(name) || findProvider(providerPresets(), name))
            MessageDialog::inform(this, tr("It was not added"), tr("The name “%1” is taken.").arg(name));
        else
            addAs({name, name, preset.api, preset.baseUrl, preset.model, preset.smallModel});
    });
}

bool ProvidersPage::isListed(const QString &name) const
{
    return std::ranges::count(m_entries, name, [](const Entry &entry) { return entry.provider.name; }) > 0;
}

void ProvidersPage::append(const Entry &entry)
{
    m_entries.append(entry);
    m_list->addItem(entry.provider.title);
}

void ProvidersPage::askToRemove()
{
    const int index = m_list->currentRow();
    const Provider provider = m_entries.at(index).provider;
    MessageDialog::confirm(this, tr("Remove %1?").arg(provider.title),
                           tr("Its settings and its key are deleted. Your sessions stay."), tr("Remove"),
                           [this, index, provider] {
                               delete std::exchange(m_form, nullptr);
                               {
                                   const QSignalBlocker silence(m_list);
                                   m_entries.removeAt(index);
                                   delete m_list->takeItem(index);
                               }
                               showCurrent();
                               m_backend.forgetKey(provider);
                               emit changed(UserSetting::withoutProvider(provider.name));
                           });
}

void ProvidersPage::showCurrent()
{
    commit();
    delete std::exchange(m_form, nullptr);
    const int index = m_list->currentRow();
    m_form = new ProviderForm(m_backend, m_entries.at(index).provider, m_entries.at(index).isUsersOwn,
                              m_settings.contextWindow);
    connect(m_form, &ProviderForm::keySaveStarted, this, &ProvidersPage::keySaveStarted);
    connect(m_form, &ProviderForm::changed, this, &ProvidersPage::changed);
    connect(m_form, &ProviderForm::edited, this, [this, index](const Provider &provider) {
        m_entries[index].provider = provider;
        refresh();
    });
    m_details->addWidget(m_form, 1);
    setFocusProxy(m_form);
    fixTabOrder(*m_form);
    refresh();
}

void ProvidersPage::refresh()
{
    const auto &[provider, isUsersOwn] = m_entries.at(m_list->currentRow());
    const bool isDefault = provider.name == m_default;
    m_heading->setSpans(
        {{provider.title, uiFont(13, QFont::DemiBold)},
         TextSpan::hint(isUsersOwn && isDefault ? tr("New sessions use it") : QString(), 10)});
    m_makeDefault->setVisible(isUsersOwn && !isDefault);
    m_makeDefault->setEnabled(!provider.baseUrl.isEmpty());
    m_add->setEnabled(!m_settings.providersAreManaged);
    m_remove->setEnabled(isUsersOwn && !isDefault && !provider.isPinned);
    m_list->viewport()->update();
}

} // namespace systole
