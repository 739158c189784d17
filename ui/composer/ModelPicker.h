#pragma once

#include "ui/composer/ModelMenu.h"
#include "ui/widgets/Button.h"

namespace systole {

/// A button that shows the current model's name and opens a ModelMenu.
class ModelPicker : public Button
{
    Q_OBJECT

public:
    explicit ModelPicker(ModelMenu::ListModels listModels, QWidget *parent = nullptr);

    /// Sets the current model. Of `providers`, the menu lists the model's provider and any that the user
    /// added.
    void setModel(const ModelName &model, const QList<Provider> &providers);
    /// Sets the effort. After the first call, the menu also has an effort switch and a link to the provider
    /// settings.
    void setEffort(std::optional<Effort> effort);
    /// Makes the menu offer fast mode, with its price, if `model` has it.
    void setDetails(const ModelInfo &model);

signals:
    void picked(const systole::ModelName &model);
    void effortPicked(std::optional<systole::Effort> effort);
    void fastModePicked(bool isOn);
    void providersRequested();

private:
    void showMenu();
    void addSessionControls(ModelMenu &menu);
    void addFastMode(ModelMenu &menu);
    void refresh();

    ModelMenu::ListModels m_listModels;
    ModelName m_model;
    ModelInfo m_details;
    QList<Provider> m_providers;
    bool m_offersEffort = false;
    std::optional<Effort> m_effort;
};

} // namespace systole
