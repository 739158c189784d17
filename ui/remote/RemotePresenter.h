#pragma once

#include "core/remote/Hosts.h"

namespace systole {

class SessionSidebar;
class SessionStack;
class SessionView;

/// The window's dealings with other machines: it asks which to open, lists them in the sidebar, shows ssh's
/// questions, and lends keys.
class RemotePresenter : public QObject
{
    Q_OBJECT

public:
    /// The presenter keeps `recentFolders` up to date. Each is a HostPath, and the latest comes first.
    RemotePresenter(Hosts &hosts, SessionStack &stack, SessionSidebar &sidebar, QStringList &recentFolders);

    void pickFolder();
    /// Asks whether a remote session may use this machine's API key.
    void offerKey(SessionView *session);

private:
    void noteOpened(SessionView *session, const SessionInfo &info);
    void showLink(const QString &host);
    void forget(const QString &host);
    void askToLend(SessionView *session, const Provider &own, const QString &lead);

    Hosts &m_hosts;
    SessionStack &m_stack;
    SessionSidebar &m_sidebar;
    QStringList &m_recentFolders;
    QSet<QString> m_pickedHosts; ///< The user waits to learn whether these can be reached.
};

} // namespace systole
