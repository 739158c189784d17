#pragma once

#include "ui/sessions/SessionStatus.h"
#include "ui/widgets/SpanDelegate.h"

#include <QTreeWidget>

namespace systole {

/// Shows sessions in a tree, grouped by project.
class SessionTree : public QTreeWidget
{
    Q_OBJECT

public:
    struct Entry {
        QString id;
        SessionStatus status;
        QString excerpt; ///< The text that matched a search.
    };

    explicit SessionTree(QWidget *parent = nullptr);

    /// Shows `entries`. Projects appear in the order of their first sessions, and are expanded unless their
    /// roots are in `collapsed`.
    void present(const QList<Entry> &entries, const QStringList &collapsed);

    /// Selects the session and expands its project. An empty `id` clears the selection.
    void select(const QString &id);
    /// Returns the id of the current session. Empty if the current row is a project.
    QString currentId() const;

signals:
    void picked(const QString &id);
    void projectToggled(const QString &root, bool isOpen);

private:
    void rebuild(const QList<Entry> &entries);
    void activate(QTreeWidgetItem *item);
    SpanDelegate::Content describe(const QModelIndex &index) const;

    QStringList m_order;
    QHash<QString, Entry> m_entries;
    QHash<QString, QTreeWidgetItem *> m_items;
};

} // namespace systole
