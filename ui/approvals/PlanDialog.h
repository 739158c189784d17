#pragma once

#include "ui/chat/ChatModel.h"
#include "ui/review/DecisionDialog.h"

namespace systole {

class Highlighter;
class SegmentSwitch;

/// Shows the model's plan, which the user approves or sends back with a note.
class PlanDialog : public DecisionDialog
{
    Q_OBJECT

public:
    /// The modes in which the work can go on.
    struct Modes {
        PermissionMode former = PermissionMode::Default;
        bool hasDraft = false;
    };

    PlanDialog(const QString &requestId, const PlanRequest &request, const Modes &modes,
               const QString &sessionTitle, Highlighter &highlighter, QWidget *parent);

protected:
    Answer approval() const override;

private:
    ChatModel m_plan;
    SegmentSwitch *m_mode;
};

} // namespace systole
