#include "ui/approvals/PlanDialog.h"

#include "ui/chat/ChatView.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"
#include "ui/widgets/Widgets.h"

using namespace Qt::StringLiterals;

namespace systole {

PlanDialog::PlanDialog(const QString &requestId, const PlanRequest &request, const Modes &modes,
                       const QString &sessionTitle, Highlighter &highlighter, QWidget *parent)
    : DecisionDialog(requestId, parent)
    , m_mode(new SegmentSwitch(28))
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
    const auto addMode = [this](PermissionMode mode, const QString &text) {
        Button *button = m_mode->add(mode, text, u"after-"_s + permissionModeNames.name(mode));
        button->setAccessibleDescription(tr("Go on in"));
    };
    addMode(PermissionMode::Default, tr("Ask"));
    if (modes.hasDraft)
        addMode(PermissionMode::Draft, tr("Draft"));
    addMode(PermissionMode::AcceptEdits, tr("Accept edits"));
    addMode(PermissionMode::Auto, tr("Auto"));
    m_mode->setValue(PermissionMode::Default);
    m_mode->setValue(modes.former);
    QHBoxLayout *line = row(nullptr, {}, 12);
    line->addWidget(new TextLabel(tr("To have the plan changed, write a note and send it back."), uiFont(12),
                                  &Theme::faint),
                    1);
    line->addWidget(new SpanLabel({{tr("Go on in"), uiFont(12), &Theme::muted}}));
    line->addWidget(m_mode);
    frame.body->addLayout(line);
    resizeWithinScreen({860, 680});
    view->setFocus();
}

Answer PlanDialog::approval() const
{
    return {.approved = true, .mode = m_mode->value<PermissionMode>()};
}

} // namespace systole
