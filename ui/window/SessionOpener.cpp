#include "ui/window/SessionOpener.h"

#include "ui/settings/WelcomePage.h"

#include <QDir>
#include <QFileDialog>
#include <QStackedWidget>

namespace systole {

SessionOpener::SessionOpener(Hosts &hosts, const Settings &settings, QStackedWidget &pages)
    : m_hosts(hosts)
    , m_backend(hosts.local())
    , m_settings(settings)
    , m_pages(pages)
{
    connect(&pages, &QStackedWidget::currentChanged, this, [this] {
        if (!showsWelcome())
            m_pendingChoice.reset();
    });
}

void SessionOpener::startWithoutFolder()
{
    tryWorkingFolder(m_settings);
}

void SessionOpener::open(const SessionChoice &choice, const QString &phrase)
{
    if (!choice.id.isEmpty() && std::exchange(m_openingId, choice.id) == choice.id)
        return; // The session is already being loaded, as after a double click.
    if (!showsWelcome() || !choice.host().isEmpty()) {
        makePlan(choice, phrase);
        return;
    }
    // A provider picked on the welcome page overrides the one that a flag or the project names.
    SessionChoice picked = choice;
    picked.model = m_welcome->pickedModel();
    whenFinished(m_welcome->commit(), this, [=, this](const Result<void> &) { makePlan(picked, phrase); });
}

void SessionOpener::pickFolder()
{
    auto *dialog = new QFileDialog(&m_pages, tr("Open a project's folder"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, &SessionOpener::openFolder);
    dialog->open();
}

void SessionOpener::showWelcomeWithProblem(const QString &text)
{
    showWelcome(m_settings, {});
    m_welcome->showProblem(text);
}

void SessionOpener::clearProblem()

{
    if (m_welcome)
        m_welcome->showProblem({});
}

void SessionOpener::refreshWelcome()
{
    if (!showsWelcome())
        return;
    whenFinished(m_backend.readSettings({}), this, [this](const Result<Settings> &settings) {
        if (settings && showsWelcome())
            m_welcome->present(*settings, m_welcome->destination());
    });
}

void SessionOpener::tryWorkingFolder(const Settings &settings)
{
    const auto proceed = [this, settings](bool isReady) {
        const QDir here = QDir::current();
        if (!isReady || !isProjectByDefault(here.path()))
            showWelcome(settings, {});
        else
            openFolder(here.path());
    };
    checkKey(settings, proceed, [this, settings] {
        whenFinished(m_backend.readSettings({}), this, [this, settings](const Result<Settings> &read) {
            tryWorkingFolder(read.value_or(settings));
        });
    });
}

void SessionOpener::makePlan(const SessionChoice &choice, const QString &phrase)
{
    whenFinished(m_hosts.backendOf(choice.host()).prepareSession(choice), this,
                 [=, this](const Result<SessionInfo> &made) {
                     m_openingId.clear();
                     if (!made) {
                         emit failed(made.error().message);
                         return;
                     }
                     // A stored session can be read without a key, so it skips the key check. So does a
                     // remote one, whose key is on its own machine.
                     const auto proceed = [this, choice, phrase, info = *made](bool isReady) {
                         if (isReady) {
                             emit prepared(info, phrase);
                             return;
                         }
                         m_backend.abandonSession(info.id);
                         m_pendingChoice = choice;
                         showWelcome(info.settings, QDir(info.root).dirName());
                     };
                     if (made->kind == SessionChoice::Kind::Stored || !choice.host().isEmpty())
                         proceed(true);
                     else
                         checkKey(made->settings, proceed, [this, choice, phrase, id = made->id] {
                             m_backend.abandonSession(id);
                             makePlan(choice, phrase);
                         });
                 });
}

void SessionOpener::checkKey(const Settings &settings, const std::function<void(bool)> &then,
                             const std::function<void()> &retry)
{
    const Provider provider = settings.chosenProvider();
    if (!modelOn(provider, provider.model).needsKey()) {
        then(!provider.baseUrl.isEmpty());
        return;
    }
    whenFinished(m_backend.findKey(provider), this,
                 [=, this, isChosen = settings.providerIsChosen](KeySource source) {
                     if (source != KeySource::None || isChosen || !m_backend.useProviderFromEnvironment()) {
                         then(source != KeySource::None);
                         return;
                     }
                     // The settings have changed, though no file was saved.
                     emit saveStarted(readyFuture(Result<void>()));
                     retry();
                 });
}

WelcomePage *SessionOpener::welcomePage()
{
    if (m_welcome)
        return m_welcome;
    m_welcome = new WelcomePage(m_backend);
    m_pages.addWidget(m_welcome);
    connect(m_welcome, &WelcomePage::folderRequested, this, &SessionOpener::pickFolder);
    connect(m_welcome, &WelcomePage::remoteFolderRequested, this, &SessionOpener::remoteFolderRequested);
    connect(m_welcome, &WelcomePage::saveStarted, this, &SessionOpener::saveStarted);
    connect(m_welcome, &WelcomePage::continueRequested, this, [this] {
        if (m_pendingChoice)
            open(*m_pendingChoice);
        else
            pickFolder();
    });
    connect(m_welcome, &WelcomePage::keyNotStored, this, &SessionOpener::keyNotStored);
    return m_welcome;
}

bool SessionOpener::showsWelcome() const
{
    return m_pages.currentWidget() == m_welcome;
}

void SessionOpener::showWelcome(const Settings &settings, const QString &destination)
{
    welcomePage()->present(settings, destination);
    m_pages.setCurrentWidget(m_welcome);
    m_welcome->setFocus();
    emit welcomeShown();
}

} // namespace systole
