#pragma once

#include "core/settings/ServedModel.h"
#include "ui/widgets/Widgets.h"

#include <QFuture>

class QHBoxLayout;
class QLineEdit;
class QListWidget;

namespace systole {

/// A popup that lists the providers' models and filters them as the user types. It deletes itself on closing.
class ModelMenu : public Surface
{
    Q_OBJECT

public:
    using ListModels = std::function<QFuture<ModelListing>(const Provider &)>;

    ModelMenu(const QList<Provider> &providers, const ModelName &current, ListModels listModels,
              QWidget *parent);

    /// Adds a row below the list and returns the row's layout.
    QHBoxLayout *addFooter();
    /// Shows the menu above its parent, or below the parent if there is no room above.
    void popUp();

signals:
    void picked(const systole::ModelName &model);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// A row of the list. An entry whose model has no id is a heading or a note.
    struct Entry {
        ModelName model;
        TextSpans left;
        TextSpans right;
    };

    QList<ModelInfo> featuredAt(const Provider &provider) const;
    QList<Entry> entriesOf(const Provider &provider, const QString &filter);
    Entry entryFor(const ModelInfo &model) const;
    void askServer(const Provider &provider);
    void refresh();
    void take(int row);

    QList<Provider> m_providers;
    ModelName m_current;
    ListModels m_listModels;
    /// The listings by provider name. A value is empty while its request is running.
    QHash<QString, std::optional<ModelListing>> m_listings;
    QList<Entry> m_entries;
    QString m_shownFilter;
    QLineEdit *m_filter;
    QListWidget *m_list;
};

} // namespace systole
