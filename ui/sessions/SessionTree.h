#pragma once

#include "ui/sessions/SessionStatus.h"
#include "ui/widgets/SpanDelegate.h"

#include <QTreeWidget>

namespace systole {

/// Sessions under their projects.
class SessionTree : public QTreeWidget
{
    Q_OBJECT

public:
    struct Entry {
        QString id;
        SessionStatus status;
        QString excerpt; ///< Why a search found it.
    };

    explicit SessionTree(QWidget *parent = nullptr);

    /// A project stands where its first session does. The `collapsed` ones show no sessions.
    void present(const QList<Entry> &entries, const QStringList &collapsed);

    /// Opens its project. An empty id selects none.
    void select(const QString &id);
    /// Empty on a project's row.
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
