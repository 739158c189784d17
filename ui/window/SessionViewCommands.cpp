// What a SessionView does for the commands of the menus and the command palette.

#include "ui/window/SessionView.h"

#include "ui/activity/ActivityPanel.h"
#include "ui/changes/ChangesPanel.h"
#include "ui/chat/ChatView.h"
#include "ui/chat/FindBar.h"
#include "ui/composer/Composer.h"
#include "ui/composer/ModelPicker.h"
#include "ui/review/ReviewDock.h"

#include <QMap>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

PermissionMode modeOf(SessionCommand command)
{
    static const QMap<SessionCommand, PermissionMode> modes{
        {SessionCommand::DraftMode, PermissionMode::Draft},
        {SessionCommand::AcceptEditsMode, PermissionMode::AcceptEdits},
        {SessionCommand::AutoMode, PermissionMode::Auto},
        {SessionCommand::PlanMode, PermissionMode::Plan}};
    return modes.value(command, PermissionMode::Default);
}

} // namespace

bool SessionView::canRun(SessionCommand command) const
{
    if (const auto isPossible = m_bottomPanel.canRun(command))
        return *isPossible;
    using enum SessionCommand;
    switch (command) {
    case DraftMode:
        return m_composer->offersDraft();
    case Review:
        return m_approvals.hasPendingDecision();
    case NextTeammate:
        return m_team.hasMembers();
    case ReviewUncommitted:
    case ReviewBranch:
        return m_status.branch.has_value();
    case FinishCommit:
        return m_approvals.reviews().hasPendingCommit();
    case DiscardDraft:
        return m_status.draftFiles > 0 && !m_status.isBusy();
    case SendNow:
        return m_status.isBusy();
    case Stop:
        return m_status.isBusy() || m_status.hasSideQuestion || m_status.runningHooks > 0
            || !m_status.userCommands.isEmpty();
    case EditQueued:
        return m_sender.hasQueue();
    case Export:
        return !m_status.title.isEmpty();
    case EditLast:
    case Rewind:
    case Compact:
        return !m_status.title.isEmpty() && !m_status.isBusy();
    default:
        return true;
    }
}

void SessionView::run(SessionCommand command)
{
    if (m_bottomPanel.run(command))
        return;
    using enum SessionCommand;
    // These commands work on the session's own chat and composer.
    if (!m_team.shownName().isEmpty()
        && QList{Find, FocusChat, ChooseModel, EditQueued, EditLast, Attach, Compact, ListCommands}.contains(
            command))
        m_team.show({});
    switch (command) {
    case Attempts:
        m_team.openAttempts();
        break;
    case NextTeammate:
        m_team.showNext();
        break;
    case NextMode:
        m_composer->pickNextMode();
        break;
    case AskMode:
    case DraftMode:
    case AcceptEditsMode:
    case AutoMode:
    case PlanMode:
        m_composer->pickMode(modeOf(command));
        break;
    case ChooseModel:
        m_bottomPanel.restore();
        m_modelPicker->click();
        break;
    case Export:
        m_actions.exportChat();
        break;
    case Find:
        m_bottomPanel.restore();
        m_findBar->open(m_chatView->hasFocus() ? m_chatView->selectedText() : QString());
        break;
    case FindNext:
        m_findBar->step(1);
        break;
    case FindPrevious:
        m_findBar->step(-1);
        break;
    case FocusComposer:
        focusComposer();
        break;
    case FocusChat:
        m_bottomPanel.restore();
        m_chatView->setFocus(Qt::TabFocusReason);
        break;
    case FocusChanges:
        showPanels();
        m_changes->focus();
        break;
    case FocusActivity:
        showPanels();
        m_activity->focus();
        break;
    case Review:
        m_approvals.showDialogArmed();
        break;
    case ReviewUncommitted:
        m_approvals.workingTree().showReview({});
        break;
    case ReviewBranch:
        m_approvals.workingTree().askForBase();
        break;
    case FinishCommit:
        m_approvals.reviews().resumeCommit();
        break;
    case DiscardDraft:
        m_approvals.draft().askToDiscard();
        break;
    case SendNow:
        m_sender.sendNow();
        break;
    case Stop:
        if (const QString teammate = m_team.shownName(); !teammate.isEmpty())
            send(request::StopJob{teammate});
        else
            send(request::Stop());
        break;
    case EditQueued:
        m_sender.editLastQueued();
        break;
    case EditLast:
        editEarlier({});
        break;
    case Rewind:
        m_actions.openRewind({});
        break;
    case Attach:
        m_composer->pickAttachments();
        break;
    case Inspect:
        m_actions.openInspector();
        break;
    case Compact:
    case ListCommands:
        send(request::Submit{{command == Compact ? u"/compact"_s : u"/help"_s}});
        m_chatView->followEnd();
        break;
    default:
        break;
    }
}

void SessionView::showPanels()
{
    m_reviewDock->hideReview();
    if (!m_shared.layout.showsPanels)
        emit windowCommandTriggered(WindowCommand::TogglePanels);
}

} // namespace systole
