#pragma once

#include "ui/widgets/FramedDialog.h"

namespace systole {

/// Shows the end of the log, to read or to copy into a report.
class LogDialog : public FramedDialog
{
    Q_OBJECT

public:
    LogDialog(const QString &path, QWidget *parent);
};

} // namespace systole
