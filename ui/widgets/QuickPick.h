#pragma once

#include "ui/widgets/Widgets.h"

#include <QFuture>

class QLineEdit;
class QListWidget;

namespace systole {

/// A popup at the top of the window, in which the user types to narrow a list and picks one of its items.
class QuickPick : public Surface
{
    Q_OBJECT

public:
    struct Item {
        QString key;
        QString title;
        QString detail;
        QString shortcut;
        bool isEnabled = true;
    };
    using Search = std::function<QFuture<QList<Item>>(const QString &query)>;

    /// The popup deletes itself when it closes.
    static QuickPick *open(QWidget *parent, const QString &prompt, const Search &search);
    /// Offers the items whose title or detail holds each typed word.
    static QuickPick *open(QWidget *parent, const QString &prompt, const QList<Item> &items);

signals:
    /// Emitted after the popup has closed, and the focus has gone back.
    void picked(const QString &key, const QString &query);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QuickPick(QWidget *parent, const QString &prompt, Search search);

    void search();
    void present(const QList<Item> &items);
    void announceCurrent();
    void pick(int row);

    Search m_search;
    QLineEdit *m_query;
    QListWidget *m_list;
    TextLabel *m_nothing;
    QList<Item> m_items;
    std::optional<QString> m_presentedQuery;
    bool m_picksWhenReady =
        false; ///< True if Enter was pressed before the list had caught up with the query.
};

} // namespace systole
