#pragma once

#include "core/remote/Hosts.h"
#include "ui/jobs/JobTree.h"
#include "ui/sessions/SessionTree.h"
#include "ui/widgets/Widgets.h"

class QLineEdit;
class QMenu;

namespace systole {

/// Lists the open and the stored sessions, and lets the user search, open, mark, rename and delete them.
class SessionSidebar : public Surface
{
    Q_OBJECT

public:
    /// The sidebar keeps `collapsedProjects` up to date, so that list must outlive the sidebar.
    SessionSidebar(Hosts &hosts, QStringList &collapsedProjects, QWidget *parent = nullptr);
    ~SessionSidebar() override;

    /// Adds a machine's most recent stored sessions below the sessions that are already listed.
    void loadStored(const QString &host = {});
    /// Lists another machine, with the state of the link to it.
    void setLink(const QString &host, const LinkStatus &link);
    void removeHost(const QString &host);

    /// Updates the session's row. A session that is not listed yet is added at the top, with `marks`.
    void setStatus(const QString &id, const SessionStatus &status, SessionMarks marks = {});
    void remove(const QString &id);

    /// Selects the session that the window shows. An empty `id` clears the selection.
    void setCurrent(const QString &id, const QString &teammate = {});

    JobTree &jobTree() const { return *m_jobs; }
    void focusSearch();

    /// Returns a menu of the project's other sessions, or null if there are none. Choosing an item emits
    /// sessionPicked().
    QMenu *makeMenu(const QString &folder, const QString &exceptId);

    SessionMarks marksOf(const QString &id) const { return entryOf(id).marks; }
    /// Sets or clears the mark, and stores it. A session without a prompt cannot be marked.
    void setMark(const QString &id, SessionMark mark, bool isSet);
    void toggleMark(const QString &id, SessionMark mark);
    /// Returns the session after `id` that waits for the user or is unread. Empty if there is no other.
    QString nextNeedingAttention(const QString &id) const;
    void askToRename(const QString &id);
    void askToDelete(const QString &id);

signals:
    /// `phrase` is the search text if the session was picked from the results for a match in its messages.
    void sessionPicked(const QString &id, const QString &phrase);
    /// Follows sessionPicked(). `name` is empty if the session's own row was picked.
    void teammatePicked(const QString &id, const QString &name);
    void renamed(const QString &id, const QString &title);
    void marksChanged(const QString &id, systole::SessionMark mark, bool isSet);
    /// Emitted when the user confirms a deletion. The receiver must delete the session.
    void deletionConfirmed(const QString &id);
    /// Emitted when the user presses Esc in the search field, so that the focus can move on.
    void searchLeft();
    void loaded();
    void hostPicked(const QString &host);

    void hostRemovalRequested(const QString &host);
    void newSessionRequested();
    void settingsRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    using Entry = SessionTree::Entry;

    QWidget *makeSearchRow();
    QWidget *makeEmptyState();
    void addTreeActions();
    void showTreeMenu(const QPoint &position);

    void showMatches(const QString &host, const QList<SessionMatch> &matches);

    Backend &backendFor(const QString &id) const { return m_hosts.backendOf(hostOf(id)); }
    bool handleSearchKey(const QKeyEvent &event);
    QString phrase() const;
    void search();
    void pick(const QString &id, const QString &teammate = {});
    Entry entryOf(const QString &id) const;
    SessionStatus statusOf(const QString &id) const { return entryOf(id).status; }
    void refresh();

    Hosts &m_hosts;
    QStringList &m_collapsedProjects;
    QList<Entry> m_entries;
    QMap<QString, LinkStatus> m_links; ///< By host.
    std::optional<QList<Entry>> m_found;
    std::stop_source m_searching;
    QString m_currentId;
    QString m_currentTeammate;
    QLineEdit *m_search;
    QWidget *m_searchRow;
    SpanLabel *m_heading;
    SessionTree *m_tree;
    JobTree *m_jobs;
    TextLabel *m_emptyTitle;
    TextLabel *m_emptyHint;
    QWidget *m_emptyState;
};

} // namespace systole
