#pragma once

#include "ui/composer/ModelMenu.h"
#include "ui/widgets/Button.h"

namespace systole {

/// Shows a model's name, and offers the others.
class ModelPicker : public Button
{
    Q_OBJECT

public:
    explicit ModelPicker(ModelMenu::ListModels listModels, QWidget *parent = nullptr);

    /// Of `providers`, it offers the model's own and those that the user has added.
    void setModel(const ModelName &model, const QList<Provider> &providers);
    /// From then on its menu offers the effort too, and a way to the providers' settings.
    void setEffort(std::optional<Effort> effort);

signals:
    void picked(const systole::ModelName &model);
    void effortPicked(std::optional<systole::Effort> effort);
    void providersRequested();

private:
    void showMenu();
    void addSessionControls(ModelMenu &menu);
    void refresh();

    ModelMenu::ListModels m_listModels;
    ModelName m_model;
    QList<Provider> m_providers;
    bool m_offersEffort = false;
    std::optional<Effort> m_effort;
};

} // namespace systole
