#pragma once

#include "ui/composer/ModelMenu.h"
#include "ui/settings/SettingsForm.h"

namespace systole {

class ModelPicker;

/// The user's own defaults, and how the window looks and behaves.
class GeneralPage : public SettingsForm
{
    Q_OBJECT

public:
    /// `settings` are those that hold outside any project.
    GeneralPage(const Settings &settings, const ModelMenu::ListModels &listModels, QWidget *parent = nullptr);

    /// Another page changes these too.
    void showProviders(const Settings &settings);

private:
    void addWindowRows(const WindowSettings &window);
    void addSessionRows(const Settings &settings);

    ModelPicker *m_model;
    QString m_provider;
};

} // namespace systole
