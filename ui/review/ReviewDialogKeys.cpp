// What a ReviewDialog does for the keys. docs/review.md lists them.

#include "ui/review/CheckBar.h"
#include "ui/review/CommentBox.h"
#include "ui/review/DiffFinder.h"
#include "ui/review/ModelHelp.h"
#include "ui/review/ReviewDialog.h"
#include "ui/review/ReviewFiles.h"
#include "ui/review/ReviewHeader.h"
#include "ui/review/ReviewInsets.h"
#include "ui/review/ReviewPane.h"

#include <QKeyEvent>

namespace systole {

void ReviewDialog::addKeys()
{
    addKey(Qt::Key_J, [this] { m_pane->step(1); }, true);
    addKey(Qt::Key_K, [this] { m_pane->step(-1); }, true);
    addKey(Qt::Key_N, [this] { m_pane->goToUnseen(); });
    addKey(Qt::Key_B, [this] { m_pane->press(HunkButton::Compare); });
    addKey(Qt::Key_O, [this] { m_pane->diff().toggleFolds(); });
    addKey(Qt::Key_X, [this] { m_pane->toggleCollapsed(); });
    addKey(Qt::Key_W, [this] { m_pane->toggleWhitespace(); });
    addKey(Qt::Key_U, [this] { m_pane->toggleDiffStyle(); });
    addKey(Qt::SHIFT | Qt::Key_N, [this] { m_header->toggleOnlyNew(); });
    addKey(Qt::Key_D, [this] { emit dockToggled(); });
    addKey(Qt::Key_F5, [this] { restart(); });
    addChoiceKeys();
    addCommentKeys();
    if (m_checks) {
        addKey(Qt::Key_T, [this] { m_checks->toggle(); });
        addKey(Qt::SHIFT | Qt::Key_T, [this] { m_checks->editCommand(); });
        addKey(Qt::CTRL | Qt::Key_T, [this] { m_checks->toggleOutput(); });
        addKey(Qt::CTRL | Qt::SHIFT | Qt::Key_T, [this] { m_checks->sendFailure(); });
    }
}

void ReviewDialog::addChoiceKeys()
{
    addKey(Qt::Key_E, [this] { m_pane->press(HunkButton::Edit); });
    for (const auto &[key, button, choice] : {std::tuple(Qt::Key_A, HunkButton::Accept, HunkChoice::Accept),
                                              std::tuple(Qt::Key_R, HunkButton::Reject, HunkChoice::Reject),
                                              std::tuple(Qt::Key_L, HunkButton::Later, HunkChoice::Later)}) {
        addKey(key, [this, button] { m_pane->press(button); });
        if (isOffered(button, m_model.choices()))
            addKey(Qt::SHIFT | key,
                   [this, choice] { m_pane->files().chooseForRepeatedChange(m_pane->current(), choice); });
    }
}

void ReviewDialog::addCommentKeys()
{
    ReviewComments *comments = &m_pane->insets().comments();
    addKey(Qt::Key_C, [this] { m_pane->comment(); });
    addKey(Qt::Key_Q, [this] { m_pane->press(HunkButton::Explain); });
    addKey(Qt::SHIFT | Qt::Key_M, [this] { m_modelHelp->click(); });
    addKey(Qt::Key_F, [comments] { comments->goToNext(); });
    addKey(Qt::SHIFT | Qt::Key_F, [comments] {
        if (CommentBox *box = comments->current(); box && box->comment().isOpenFinding())
            box->askToFix();
    });
    // One key must not delete what the user has written and not yet sent.
    addKey(Qt::Key_Delete, [comments] {
        if (CommentBox *box = comments->current(); box && box->comment().text.isEmpty())
            box->resolve();
    });
}

/// If these waited until the dialog is armed, the text that follows them would be taken for keys.
std::function<void()> ReviewDialog::searchActionFor(const QKeyEvent &event) const
{
    const QKeyCombination key = event.keyCombination();
    if (key == (Qt::CTRL | Qt::Key_F))
        return [this] { m_pane->finder().open(); };
    if (key == (Qt::CTRL | Qt::Key_P))
        return [this] { m_pane->files().focusFilter(); };
    if (key.key() == Qt::Key_F3)
        return [this, key] {
            m_pane->finder().step(key.keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
        };
    return {};
}

bool ReviewDialog::event(QEvent *event)
{
    if (event->type() == QEvent::ParentChange) {
        m_header->setDocked(!isWindow());
        if (isWindow())
            resizeWithinScreen(usualSize);
    }
    // The main window's menus have some of these keys too, which matters while the review is docked.
    if (const auto *key =
            event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent *>(event) : nullptr;
        key && (key->key() == Qt::Key_Escape || searchActionFor(*key))) {
        event->accept();
        return true;
    }
    return DecisionDialog::event(event);
}

void ReviewDialog::keyPressEvent(QKeyEvent *event)
{
    if (const auto action = searchActionFor(*event))
        action();
    else
        DecisionDialog::keyPressEvent(event);
}

} // namespace systole
