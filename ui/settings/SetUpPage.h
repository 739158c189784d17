#pragma once

#include "core/session/Backend.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace systole {

class SegmentSwitch;
class TextLabel;

/// The settings page that lists what is in effect in a project, and what was found and is not.
class SetUpPage : public QWidget
{
    Q_OBJECT

public:
    SetUpPage(Backend &backend, const QString &root, QWidget *parent = nullptr);

    void setServers(const QList<McpStatus> &servers);

protected:
    /// Reads the configuration again, since another page may have changed it.
    void showEvent(QShowEvent *event) override;

private:
    enum class Part { InEffect, NotInEffect };

    void reload();
    void fill();
    void showDetails();
    /// Returns the item that a row stands for, or null for a heading.
    const SetUpItem *itemAt(const QModelIndex &index) const;

    Backend &m_backend;
    QString m_root;
    QList<McpStatus> m_servers;
    SetUpItems m_items;
    SegmentSwitch *m_part;
    QLineEdit *m_filter;
    QTreeWidget *m_tree;
    TextLabel *m_total;
    TextLabel *m_details;
};

} // namespace systole
