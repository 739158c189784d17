#pragma once

#include "core/remote/SshQuestion.h"
#include "ui/widgets/FramedDialog.h"

namespace systole {

/// Shows a question of ssh in its own words, and passes on the user's answer. It closes when ssh stops
/// waiting, and deletes itself.
class SshDialog : public FramedDialog
{
    Q_OBJECT

public:
    SshDialog(const QString &host, SshQuestion &question, QWidget *parent);
};

} // namespace systole
