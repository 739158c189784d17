#include "ui/remote/RemotePresenter.h"

#include "ui/remote/SshDialog.h"
#include "ui/sessions/SessionSidebar.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/widgets/QuickPick.h"
#include "ui/window/SessionStack.h"
#include "ui/window/SessionView.h"

#include <QApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxRecentFolders = 30;

QList<QuickPick::Item> foldersMatching(const QStringList &recent, const QString &query)
{
    QList<QuickPick::Item> items;
    const HostPath typed = HostPath::parse(query);
    if (!typed.host.isEmpty() && !typed.path.isEmpty() && !recent.contains(query))
        items.append({query, query, RemotePresenter::tr("Open this folder")});
    for (const QString &folder : recent.filter(query, Qt::CaseInsensitive))
        items.append({folder, folder});
    if (items.isEmpty())
        items.append({.title = RemotePresenter::tr("For example, me@build:src/app"), .isEnabled = false});
    return items;
}

} // namespace

RemotePresenter::RemotePresenter(Hosts &hosts, SessionStack &stack, SessionSidebar &sidebar,
                                 QStringList &recentFolders)
    : m_hosts(hosts)
    , m_stack(stack)
    , m_sidebar(sidebar)
    , m_recentFolders(recentFolders)
{
    for (const QString &folder : std::as_const(recentFolders))
        sidebar.setLink(hostOf(folder), {});
    connect(&hosts, &Hosts::linkChanged, this, &RemotePresenter::showLink);
    connect(&hosts, &Hosts::asked, this, [this](const QString &host, SshQuestion *question) {
        (new SshDialog(host, *question, m_stack.window()))->open();
        QApplication::alert(m_stack.window());
    });
    connect(&stack, &SessionStack::sessionAdded, this, &RemotePresenter::noteOpened);
    connect(&sidebar, &SessionSidebar::hostPicked, this, [this](const QString &host) {
        if (m_hosts.linkOf(host).state == LinkStatus::State::Offline)
            m_pickedHosts.insert(host);

        m_hosts.connectTo(host);
    });
    connect(&sidebar, &SessionSidebar::hostRemovalRequested, this, &RemotePresenter::forget);
}

void RemotePresenter::pickFolder()
{
    const auto search = [recent = m_recentFolders](const QString &query) {
        return readyFuture(foldersMatching(recent, query.trimmed()));
    };
    connect(QuickPick::open(&m_stack, tr("Type HOST:FOLDER. HOST is a name that ssh knows"), search),
            &QuickPick::picked, &m_stack.opener(), &SessionOpener::openFolder);
}

void RemotePresenter::offerKey(SessionView *session)
{
    const Provider wanted = session->status().model->provider;
    whenFinished(m_hosts.findLendable(wanted), session,
                 [this, session, wanted](const std::optional<Provider> &own) {
                     if (own)
                         askToLend(session, *own, {});
                     else
                         session->warn(tr("This machine has no API key for %1 at %2.")
                                           .arg(wanted.title, wanted.origin().toString()));
                 });
}

void RemotePresenter::noteOpened(SessionView *session, const SessionInfo &info)
{
    const QString host = session->status().host;
    if (host.isEmpty())
        return;
    const QString folder = session->status().folder();
    m_recentFolders.removeAll(folder);
    m_recentFolders = QStringList{folder} + m_recentFolders.mid(0, maxRecentFolders - 1);

    const Provider provider = info.settings.chosenProvider();
    if (info.kind == SessionChoice::Kind::Stored || !modelOn(provider, provider.model).needsKey())
        return;
    whenFinished(m_hosts.backendOf(host).findKey(provider), session, [=, this](KeySource source) {
        if (source != KeySource::None || !m_hosts.linkOf(host).isConnected())
            return;
        whenFinished(m_hosts.findLendable(provider), session, [=, this](const std::optional<Provider> &own) {
            const QString lack = tr("%1 has no API key for %2.").arg(host, own.value_or(provider).title);
            if (own)
                askToLend(session, *own, lack + u"\n\n"_s);
            else
                session->warn(
                    lack + u' '
                    + tr("Enter one in Settings, under Providers, or set it in the login profile there."));
        });
    });
}

void RemotePresenter::showLink(const QString &host)
{
    const LinkStatus link = m_hosts.linkOf(host);
    m_sidebar.setLink(host, link);
    const bool wasPicked = link.state != LinkStatus::State::Connecting && m_pickedHosts.remove(host);
    if (wasPicked)
        m_stack.opener().clearProblem();
    if (link.isConnected())
        m_sidebar.loadStored(host);
    else if (wasPicked)
        MessageDialog::inform(m_stack.window(), tr("%1 cannot be reached").arg(host), link.problem);
}

void RemotePresenter::forget(const QString &host)
{
    if (!m_hosts.disconnectFrom(host)) {
        MessageDialog::inform(m_stack.window(), tr("It was not removed"),
                              tr("Close the open sessions on %1 first.").arg(host));
        return;
    }
    m_recentFolders.removeIf([&host](const QString &folder) { return hostOf(folder) == host; });
    m_sidebar.removeHost(host);
}

void RemotePresenter::askToLend(SessionView *session, const Provider &own, const QString &lead)
{
    const auto lend = [this, session, own] {
        whenFinished(m_hosts.lendKey(session->sessionId(), own), session,
                     [session](const Result<void> &lent) {
                         if (lent)
                             session->inform(tr("This session now uses the API key that you have lent."));
                         else
                             session->warn(lent.error().message);
                     });
    };
    const QString terms = tr("Systole on %1 would keep this machine's key for %2 in memory, and use it for "
                             "this session only. Whoever controls %1 can read the key.");
    MessageDialog::choose(session, tr("Lend your API key?"),
                          lead + terms.arg(session->status().host, own.title),
                          {{tr("Lend the key"), u"lendKey"_s, Button::Look::Primary, lend}});
}

} // namespace systole
