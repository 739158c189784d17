#pragma once

#include "ui/composer/ModelMenu.h"
#include "ui/settings/SettingsForm.h"

namespace systole {

class ModelPicker;

/// The settings page for the defaults of new sessions and for the window's appearance and behaviour.
class GeneralPage : public SettingsForm
{
    Q_OBJECT

public:
    /// `settings` are the settings that apply outside any project.
    GeneralPage(const Settings &settings, const ModelMenu::ListModels &listModels, QWidget *parent = nullptr);

    /// Refreshes the default model and the providers, which ProvidersPage can also change.
    void showProviders(const Settings &settings);

private:
    void addWindowRows(const WindowSettings &window);
    void addSessionRows(const Settings &settings);

    ModelPicker *m_model;
    QString m_provider;
};

} // namespace systole
