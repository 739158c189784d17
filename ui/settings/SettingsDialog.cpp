#include "ui/settings/SettingsDialog.h"

#include "ui/settings/GeneralPage.h"
#include "ui/settings/PermissionsPage.h"
#include "ui/theme/SegmentSwitch.h"

#include <QScreen>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace systole {

SettingsDialog::SettingsDialog(Backend &backend, Page page, const QString &root,
                               const std::optional<SandboxChecked> &sandbox, QWidget *parent)
    : FramedDialog(parent)
    , m_backend(backend)
    , m_problem(new TextLabel({}, uiFont(12), &Theme::red))
{
    auto *tabs = new SegmentSwitch(28);
    Button *generalTab = tabs->add(Page::General, tr("General"), u"generalPage"_s);
    tabs->add(Page::Permissions, tr("Permissions"), u"permissionsPage"_s);
    tabs->setValue(page);
    auto *general = new QWidget;
    auto *permissions = new PermissionsPage(backend, root, sandbox);
    auto *pages = new QStackedWidget;
    pages->addWidget(general);
    pages->addWidget(permissions);
    pages->setCurrentIndex(std::to_underlying(page));
    m_problem->setObjectName(u"problem"_s);
    m_problem->hide();

    const Frame frame = makeFrame(tr("Settings"), {u"sliders"_s, &Theme::muted, 16}, root.section(u'/', -1));
    frame.body->addWidget(tabs, 0, Qt::AlignLeft);
    frame.body->addWidget(pages, 1);
    frame.body->addWidget(m_problem);
    Button *key = makeButton(tr("API key…"), u"key"_s);
    frame.footer->addWidget(key);
    frame.footer->addStretch();
    addDismissal(frame, tr("Close"));

    connect(tabs, &SegmentSwitch::picked, pages,
            [=] { pages->setCurrentIndex(std::to_underlying(tabs->value<Page>())); });
    connect(key, &Button::clicked, this, &SettingsDialog::keyChangeRequested);
    connect(key, &Button::clicked, this, &QDialog::accept);
    connect(permissions, &PermissionsPage::saveStarted, this, &SettingsDialog::watch);
    connect(permissions, &PermissionsPage::failed, this, &SettingsDialog::showProblem);
    resize(QSize(760, 580).boundedTo(screen()->availableSize() * 0.9));
    if (page == Page::General)
        generalTab->setFocus();
    else
        permissions->takeKeyboard();
    loadGeneralPage(general);
}

void SettingsDialog::loadGeneralPage(QWidget *holder)
{
    whenFinished(m_backend.readSettings({}), this, [this, holder](const Result<Settings> &settings) {
        if (!settings) {
            showProblem(settings.error());
            return;
        }
        auto *page = new GeneralPage(*settings);
        connect(page, &GeneralPage::changed, this,
                [this](const UserSetting &setting) { watch(m_backend.saveSetting(setting)); });
        column(holder)->addWidget(page);
        mendTabOrder(*holder);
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
