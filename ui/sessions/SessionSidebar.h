#pragma once

#include "core/session/Backend.h"
#include "ui/sessions/SessionTree.h"
#include "ui/widgets/Widgets.h"

class QLineEdit;
class QMenu;

namespace systole {

/// The open and the stored sessions, to search, pick, rename and delete.
class SessionSidebar : public Surface
{
    Q_OBJECT

public:
    /// `collapsedProjects` is kept up to date, and must outlive this.
    SessionSidebar(Backend &backend, QStringList &collapsedProjects, QWidget *parent = nullptr);
    ~SessionSidebar() override;

    /// Adds the latest stored sessions, below those that are listed.
    void loadStored();

    /// A session that is not listed yet goes to the top.
    void setStatus(const QString &id, const SessionStatus &status);
    void remove(const QString &id);

    /// An empty id selects none.
    void setCurrent(const QString &id);
    void focusSearch();

    /// A menu of the project's other sessions, of which a pick is sessionPicked(). Null if there are none.
    QMenu *makeMenu(const QString &root, const QString &exceptId);

    void askToRename(const QString &id);
    void askToDelete(const QString &id);

signals:
    /// `phrase` is what a search found in it, if that is how it was picked.
    void sessionPicked(const QString &id, const QString &phrase);
    void renamed(const QString &id, const QString &title);
    void deletionConfirmed(const QString &id);
    void searchLeft();
    void newSessionRequested();
    void settingsRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    using Entry = SessionTree::Entry;

    QWidget *makeSearchRow();
    QWidget *makeEmptyState();
    void addTreeActions();
    bool handleSearchKey(const QKeyEvent &event);
    QString phrase() const;
    void search();
    void pick(const QString &id);
    SessionStatus statusOf(const QString &id) const;
    void refresh();

    Backend &m_backend;
    QStringList &m_collapsedProjects;
    QList<Entry> m_entries;
    std::optional<QList<Entry>> m_found;
    std::stop_source m_searching;
    QString m_currentId;
    QLineEdit *m_search;
    QWidget *m_searchRow;
    SpanLabel *m_heading;
    SessionTree *m_tree;
    TextLabel *m_emptyTitle;
    TextLabel *m_emptyHint;
    QWidget *m_emptyState;
};

} // namespace systole
