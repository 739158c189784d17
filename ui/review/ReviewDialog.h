#pragma once

#include "ui/diff/DiffRows.h"
#include "ui/review/DecisionDialog.h"
#include "ui/review/ReviewLink.h"
#include "ui/review/ReviewModel.h"

namespace systole {

class CheckBar;
class Highlighter;
class ModelHelp;
class ReviewFooter;
class ReviewHeader;
class ReviewNotice;
class ReviewPane;
class TrialPanel;

/// Shows a ChangeSet in which the user can accept, reject, postpone or edit each hunk and comment on lines.
/// It also works as a child widget, when it is docked. ReviewDialogKeys.cpp has its keys.
class ReviewDialog : public DecisionDialog
{
    Q_OBJECT

public:
    struct Context {
        SessionConnection &session;
        Highlighter &highlighter;
        QString root;
        QString subject; ///< Says what is under review, such as the session's title.
        DiffStyle style = DiffStyle::Split;
        bool hasSandbox = false;
        bool isInRepository = false;
    };

    /// The subject of `question` must be a ReviewRequest with changes.
    ReviewDialog(const ApprovalRequest &question, const Context &context, QWidget *parent);
    ~ReviewDialog() override;

    ReviewPane &pane() const { return *m_pane; }

    /// Updates the review after files were saved elsewhere. The user's choices are kept.
    void revise(const ReviewRevised &revised);

    /// Shows why the review is out of date, beside a button that loads it again.
    void offerRestart(const QString &reason);

    /// Returns the commit that is to follow the decision which was just emitted, if any.
    const std::optional<CommitOffer> &commitOffer() const { return m_commitOffer; }

signals:
    /// Emitted when the user asks to discard the draft under review. The user has yet to confirm it.
    void discardRequested();
    void restartRequested();
    void dockToggled();
    void diffStyleChanged(systole::DiffStyle style);
    void warned(const QString &text);

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    static constexpr QSize usualSize{1280, 820};

    ReviewDialog(const ApprovalRequest &question, const ReviewRequest &review, const Context &context,
                 QWidget *parent);

    void addCheckBar(QBoxLayout *layout, bool isDraft);
    void addButtons(const ReviewRequest &review, bool offersCommit);
    void connectControls();
    void addKeys();
    void addChoiceKeys();
    void addCommentKeys();
    /// Returns the action of a key that works even before the dialog is armed, or null.
    std::function<void()> searchActionFor(const QKeyEvent &event) const;

    Answer answer(bool approved) const;
    /// Saves an open editor, and returns the answer that Apply would send. Empty if the text cannot be saved.
    std::optional<Answer> selection();
    void conclude(bool approved);
    void sendComments();
    void applyAndCommit();
    void restart();
    void refresh();

    ReviewLink m_link;
    ReviewModel m_model;
    QStringList m_savedFiles;
    std::optional<CommitOffer> m_commitOffer;
    ReviewHeader *m_header;
    ReviewNotice *m_notice;
    ReviewPane *m_pane;
    ModelHelp *m_modelHelp;
    ReviewFooter *m_footer;
    // Each of these is null in a review that does not offer it.
    TrialPanel *m_trial = nullptr;
    CheckBar *m_checks = nullptr;
    Button *m_sendBack = nullptr;
    Button *m_commit = nullptr;
    Button *m_apply = nullptr;
};

} // namespace systole
