#pragma once

#include "core/session/Backend.h"
#include "ui/widgets/FramedDialog.h"

class QScrollArea;

namespace systole {

/// Shows the checks of `systole doctor`, and plays the test conversation if the user asks for it.
class DoctorDialog : public FramedDialog
{
    Q_OBJECT

public:
    DoctorDialog(Backend &backend, const Provider &provider, QWidget *parent);

private:
    void play();
    void showDiagnoses();

    Backend &m_backend;
    Provider m_provider;
    QScrollArea *m_list;
    Button *m_play;
    Diagnoses m_setUp;
    Diagnoses m_conversation;
};

} // namespace systole
