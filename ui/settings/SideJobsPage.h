#pragma once

#include "ui/settings/SettingsForm.h"

namespace systole {

/// A switch for each thing that the small model does.
class SideJobsPage : public SettingsForm
{
    Q_OBJECT

public:
    explicit SideJobsPage(const Settings &settings, QWidget *parent = nullptr);
};

} // namespace systole
