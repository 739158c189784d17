#pragma once

#include "ui/settings/SettingsForm.h"

namespace systole {

/// The settings page with a switch for each side job of the small model: summaries, titles and suggestions.
class SideJobsPage : public SettingsForm
{
    Q_OBJECT

public:
    explicit SideJobsPage(const Settings &settings, QWidget *parent = nullptr);
};

} // namespace systole
