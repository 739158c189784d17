#pragma once

#include "core/settings/ServedModel.h"
#include "ui/widgets/Widgets.h"

#include <QFuture>

class QHBoxLayout;
class QLineEdit;
class QListWidget;

namespace systole {

/// A popup with the providers' models, which typing narrows down. It deletes itself when it closes.
class ModelMenu : public Surface
{
    Q_OBJECT

public:
    using ListModels = std::function<QFuture<ModelListing>(const Provider &)>;

    ModelMenu(const QList<Provider> &providers, const ModelName &current, ListModels listModels,
              QWidget *parent);

    /// Under the list.
    QHBoxLayout *addFooter();
    /// Above its parent or, without room there, below.
    void popUp();

signals:
    void picked(const systole::ModelName &model);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// One without an id is a heading or a note.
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
    QHash<QString, std::optional<ModelListing>> m_listings; ///< Nothing while the server is being asked.
    QList<Entry> m_entries;
    QString m_shownFilter;
    QLineEdit *m_filter;
    QListWidget *m_list;
};

} // namespace systole
