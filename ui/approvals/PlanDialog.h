#pragma once

#include "ui/chat/ChatModel.h"
#include "ui/review/DecisionDialog.h"

namespace systole {

class Highlighter;

/// Shows the model's plan, which the user approves or sends back with a note.
class PlanDialog : public DecisionDialog
{
    Q_OBJECT

public:
    PlanDialog(const QString &requestId, const PlanRequest &request, const QString &sessionTitle,
               Highlighter &highlighter, QWidget *parent);

protected:
    Answer approval() const override { return {.approved = true, .mode = PermissionMode::Default}; }

private:
    ChatModel m_plan;
};

} // namespace systole
