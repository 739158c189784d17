#pragma once

#include "core/protocol/StoredSession.h"
#include "core/remote/LinkStatus.h"
#include "ui/sessions/SessionStatus.h"
#include "ui/widgets/SpanDelegate.h"

#include <QTreeWidget>

namespace systole {

/// Shows sessions in a tree: the pinned ones, then a group for each project, and then the archived ones. The
/// projects of each other machine follow a row that shows the link to it. A session's teammates and attempts
/// are listed below it.
class SessionTree : public QTreeWidget
{
    Q_OBJECT

public:
    struct Entry {
        QString id;
        SessionStatus status;
        QString excerpt; ///< The text that matched a search.
        SessionMarks marks;
    };

    explicit SessionTree(QWidget *parent = nullptr);

    /// Shows `entries`. Projects appear in the order of their first sessions. A group is expanded unless it
    /// is in `collapsed`, where a project is named by its root. The archive is collapsed until the user opens
    /// it, or searches.
    void present(const QList<Entry> &entries, const QStringList &collapsed, bool isSearch = false);

    /// Takes effect with the next present().
    void setLinks(const QMap<QString, LinkStatus> &links) { m_links = links; }

    /// Returns the host whose row is the current one. Empty for any other row.
    QString currentHost() const;
    /// Selects the session, or its teammate of this name, and expands its project. An empty `id` clears the
    /// selection.
    void select(const QString &id, const QString &teammate = {});
    /// Returns the id of the current session. Empty if the current row is a project or a teammate.
    QString currentId() const;

signals:
    void picked(const QString &id, const QString &teammate);
    void hostPicked(const QString &host);
    void projectToggled(const QString &root, bool isOpen);

private:
    void rebuild(QList<Entry> entries);
    void addHostRowsUpTo(const std::optional<QString> &last);
    void activate(QTreeWidgetItem *item);
    SpanDelegate::Content describe(const QModelIndex &index) const;

    SpanDelegate::Content describeHost(const QModelIndex &index) const;
    SpanDelegate::Content describeTeammate(const QModelIndex &index) const;

    QStringList m_order; ///< The group, the id and the teammates of each session that is shown.
    bool m_showsArchive = false;
    QMap<QString, LinkStatus> m_links; ///< By host.

    QHash<QString, QTreeWidgetItem *> m_hostItems;
    QHash<QString, Entry> m_entries;
    QHash<QString, QTreeWidgetItem *> m_items;
};

} // namespace systole
