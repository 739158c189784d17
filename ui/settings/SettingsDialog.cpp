#include "ui/settings/SettingsDialog.h"

#include "ui/sessions/SessionStatus.h"
#include "ui/settings/GeneralPage.h"
#include "ui/settings/KeysPage.h"
#include "ui/settings/McpPage.h"
#include "ui/settings/MemoryPage.h"
#include "ui/settings/PermissionsPage.h"
#include "ui/settings/ProvidersPage.h"
#include "ui/settings/SetUpPage.h"
#include "ui/settings/SideJobsPage.h"
#include "ui/widgets/Layouts.h"

#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace systole {

SettingsDialog::SettingsDialog(Backend &backend, Page page, const SessionStatus &session,
                               const QList<KeyBinding> &bindings, QWidget *parent)
    : FramedDialog(parent)
    , m_backend(backend)
    , m_root(session.root)
    , m_bindings(bindings)
    , m_pages(new QStackedWidget)
    , m_servers(new McpPage)
    , m_setUp(new SetUpPage(backend, session.root))
    , m_caution(new TextLabel({}, uiFont(13, QFont::Medium), &Theme::amber))
    , m_problem(new TextLabel({}, uiFont(12), &Theme::red))
{
    auto *tabs = new SegmentSwitch(28);
    tabs->add(Page::General, tr("General"), u"generalPage"_s);
    tabs->add(Page::Providers, tr("Providers"), u"providersPage"_s);
    tabs->add(Page::SideJobs, tr("Side jobs"), u"sideJobsPage"_s);
    tabs->add(Page::Memory, tr("Memory"), u"memoryPage"_s);
    tabs->add(Page::Mcp, tr("MCP servers"), u"mcpPage"_s);
    tabs->add(Page::Permissions, tr("Permissions"), u"permissionsPage"_s);
    tabs->add(Page::Keys, tr("Shortcuts"), u"keysPage"_s);
    tabs->add(Page::SetUp, tr("In effect"), u"setUpPage"_s);
    tabs->setValue(page);
    auto *permissions = new PermissionsPage(backend, session.root, session.sandbox);
    while (m_pages->count() < std::to_underlying(Page::Mcp))
        m_pages->addWidget(new QWidget); // addOwnPages() fills these once the settings are read.
    m_pages->addWidget(m_servers);
    m_pages->addWidget(permissions);
    m_pages->addWidget(m_setUp);
    showServers(session.servers);
    m_pages->setCurrentIndex(std::to_underlying(page));
    m_problem->setObjectName(u"problem"_s);
    m_problem->hide();

    const Frame frame = makeFrame(tr("Settings"), {u"sliders"_s, &Theme::muted, 16}, session.projectName());
    frame.body->addWidget(m_caution);

    m_caution->hide();
    frame.body->addWidget(tabs, 0, Qt::AlignLeft);
    frame.body->addWidget(m_pages, 1);
    frame.body->addWidget(m_problem);
    frame.footer->addStretch();
    addCloseButton(frame, tr("Close"));

    connect(tabs, &SegmentSwitch::picked, this, [this, tabs] { showPage(tabs->value<Page>()); });
    connect(m_servers, &McpPage::changed, this,
            [this](const UserSetting &setting) { watch(m_backend.saveSetting(setting)); });
    connect(m_servers, &McpPage::restartRequested, this, &SettingsDialog::serverRestartRequested);
    connect(m_servers, &McpPage::signInRequested, this, &SettingsDialog::serverSignInRequested);
    connect(m_servers, &McpPage::signOutRequested, this, &SettingsDialog::serverSignOutRequested);
    connect(permissions, &PermissionsPage::saveStarted, this, &SettingsDialog::watch);
    connect(permissions, &PermissionsPage::failed, this, &SettingsDialog::showProblem);
    resizeWithinScreen({820, 580});
    if (page == Page::Permissions)
        permissions->focus();
    else
        tabs->chosenButton()->setFocus();
    withSettings([this, inUse = session.model ? std::optional(session.model->provider) : std::nullopt](
                     const Settings &settings) { addOwnPages(settings, inUse); });
}

void SettingsDialog::showCaution(const QString &text)

{
    m_caution->setText(text);

    m_caution->show();
}

void SettingsDialog::showServers(const QList<McpStatus> &servers)
{
    m_servers->present(servers);
    m_setUp->setServers(servers);
}

void SettingsDialog::done(int result)
{
    commit();
    FramedDialog::done(result);
}

void SettingsDialog::withSettings(const std::function<void(const Settings &)> &receiver)
{
    whenFinished(m_backend.readSettings({}), this, [this, receiver](const Result<Settings> &settings) {
        if (settings)
            receiver(*settings);
        else
            showProblem(settings.error());
    });
}

void SettingsDialog::addOwnPages(const Settings &settings, const std::optional<Provider> &inUse)
{
    const auto place = [this]<typename Widget>(Page page, Widget *widget) {
        QWidget *holder = m_pages->widget(std::to_underlying(page));
        connect(widget, &Widget::changed, this,
                [this](const UserSetting &setting) { watch(m_backend.saveSetting(setting)); });
        column(holder)->addWidget(widget);
        widget->show(); // The page can keep the keyboard focus only once it is shown.
        fixTabOrder(*holder);
        return widget;
    };
    const auto listModels = [this](const Provider &provider) { return m_backend.listModels(provider, {}); };
    m_general = place(Page::General, new GeneralPage(settings, listModels));
    m_providers = place(Page::Providers, new ProvidersPage(m_backend, settings, inUse));
    connect(m_providers, &ProvidersPage::keySaveStarted, this, &SettingsDialog::saveStarted);
    place(Page::SideJobs, new SideJobsPage(settings));
    m_memory = place(Page::Memory, new MemoryPage(m_backend, settings, m_root));
    connect(m_memory, &MemoryPage::saveStarted, this, &SettingsDialog::watch);
    if (m_pages->currentIndex() == std::to_underlying(Page::Providers))
        m_providers->setFocus();
    KeysPage *keys = place(Page::Keys, new KeysPage(m_bindings, settings.window.keyBindings));
    if (m_pages->currentIndex() == std::to_underlying(Page::Keys))
        keys->setFocus();
}

void SettingsDialog::commit()
{
    if (!m_providers)
        return;
    m_providers->commit();
    m_memory->commit();
}

/// Shows `page`. The General and Providers pages both edit the default provider, so leaving either page
/// refreshes the other.
void SettingsDialog::showPage(Page page)
{
    const auto left = Page(m_pages->currentIndex());
    commit();
    m_pages->setCurrentIndex(std::to_underlying(page));
    if (!m_general || (left != Page::General && left != Page::Providers))
        return;
    withSettings([this, left](const Settings &settings) {
        if (left == Page::Providers)
            m_general->showProviders(settings);
        else
            m_providers->showProviders(settings);
    });
}

void SettingsDialog::watch(const QFuture<Result<void>> &saving)
{
    emit saveStarted(saving);
    whenFinished(saving, this, [this](const Result<void> &saved) {
        m_problem->hide();
        if (!saved)
            showProblem(saved.error());
    });
}

void SettingsDialog::showProblem(const Error &error)
{
    m_problem->setText(error.message);
    m_problem->show();
}

} // namespace systole
