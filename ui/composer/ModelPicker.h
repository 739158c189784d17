#pragma once

#include "ui/theme/Button.h"

namespace systole {

/// Shows a model's name, and offers the catalogue's featured models.
class ModelPicker : public Button
{
    Q_OBJECT

public:
    explicit ModelPicker(const QString &modelId, QWidget *parent = nullptr);

    void setModel(const QString &id);

signals:
    void picked(const QString &id);

private:
    void showMenu();

    QString m_initial;
    QString m_current;
};

} // namespace systole
