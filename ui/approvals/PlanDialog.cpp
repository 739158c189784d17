#include "ui/approvals/PlanDialog.h"

#include "ui/chat/ChatView.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

using namespace Qt::StringLiterals;

namespace systole {

PlanDialog::PlanDialog(const QString &requestId, const PlanRequest &request, const QString &sessionTitle,
                       Highlighter &highlighter, QWidget *parent)
    : DecisionDialog(requestId, parent)
{
    const Frame frame =
        addFrame(tr("Go ahead with this plan?"), u"list"_s, sessionTitle, tr("Send back"), tr("Approve"));
    m_plan.addMarkdown(request.markdown);
    auto *view = new ChatView(m_plan, highlighter);
    view->setAccessibleName(tr("Plan"));
    view->holdAtStart();

    auto *box = new Surface(nullptr, &Theme::border, 6);
    row(box, {3, 3, 3, 3})->addWidget(view);
    frame.body->addWidget(box, 1);
    frame.body->addWidget(new TextLabel(
        tr("After “Approve” you review each edit. To have the plan changed, write a note and send it back."),
        uiFont(12), &Theme::faint));
    addChoice(frame, tr("Approve, and accept edits"), {.approved = true, .mode = PermissionMode::AcceptEdits})
        ->setObjectName(u"acceptEdits"_s);
    resizeWithinScreen({860, 680});
    view->setFocus();
}

} // namespace systole
