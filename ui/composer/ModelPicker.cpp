#include "ui/composer/ModelPicker.h"

#include "core/base/Text.h"
#include "core/model/ModelCatalogue.h"

#include <QMenu>

using namespace Qt::StringLiterals;

namespace systole {

ModelPicker::ModelPicker(const QString &modelId, QWidget *parent)
    : Button({}, Look::Flat, parent)
    , m_initial(modelId)
{
    setObjectName(u"modelPicker"_s);
    setAccessibleDescription(tr("Model"));
    setTrailingIcon({u"chevron-down"_s});
    setModel(modelId);
    connect(this, &Button::clicked, this, &ModelPicker::showMenu);
}

void ModelPicker::setModel(const QString &id)
{
    m_current = id;
    setText(abridged(modelInfo(id).name, 28));
}

void ModelPicker::showMenu()
{
    QStringList ids;
    for (const ModelInfo &model : knownModels()) {
        if (model.featured)
            ids.append(model.id);
    }
    ids << m_initial << m_current;
    ids.removeDuplicates();

    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const QString &id : std::as_const(ids)) {
        QAction *action = menu->addAction(modelInfo(id).name.replace(u'&', u"&&"_s), this, [this, id] {
            setModel(id);
            emit picked(id);
        });
        action->setCheckable(true);
        action->setChecked(id == m_current);
    }
    menu->popup(mapToGlobal(QPoint(0, -menu->sizeHint().height())));
}

} // namespace systole
