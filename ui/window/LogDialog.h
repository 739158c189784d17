#pragma once

#include "ui/widgets/FramedDialog.h"

namespace systole {

/// Shows the end of the log file, so that the user can read it or copy it into a bug report.
class LogDialog : public FramedDialog
{
    Q_OBJECT

public:
    LogDialog(const QString &path, QWidget *parent);
};

} // namespace systole
