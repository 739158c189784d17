#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/sessions/SessionStatus.h"
#include "ui/window/WindowLayout.h"

namespace systole {

class CommitDialog;
class Highlighter;
class ReviewDialog;
class ReviewDock;

/// Creates a session's reviews, in a dialog or docked as the user prefers, and the commit that may follow
/// one.
class ReviewOpener : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SessionConnection &session;
        const SessionStatus &status;
        Highlighter &highlighter;
        WindowLayout &layout;
        ReviewDock &dock;
        QWidget &host; ///< The parent of the dialogs.
    };

    explicit ReviewOpener(const Parts &parts);

    const Parts &parts() const { return m_parts; }

    /// Returns a hidden review of `question`. `subject` says what is under review.
    ReviewDialog *create(const ApprovalRequest &question, const QString &subject);
    /// Shows `dialog`. If `former` is not null, `dialog` goes on at its place, and `former` is destroyed.
    void replace(ReviewDialog *former, ReviewDialog *dialog, QObject *presenter);
    /// Hides and deletes `dialog`, and sets the pointer to null. Does nothing if it is null already.
    void destroy(ReviewDialog *&dialog, QObject *presenter);

    /// Sends an answer. If a remote session is slow to take it, `dialog` makes way, and comes back only if
    /// the answer fails. Otherwise the user could seem to take back an answer that is already on its way.
    QFuture<Result<Done>> decide(const Answer &answer, QWidget *dialog);

    bool hasDelayedAnswer() const { return m_delayedAnswers > 0; }
    /// Opens the dialog for `offer`, if there is one.
    void beginCommit(const std::optional<CommitOffer> &offer);
    /// Returns true if the user has applied hunks for a commit, and has not made it yet.
    bool hasPendingCommit() const;
    /// Returns true while a commit's dialog is open, so that no other dialog may take the keyboard.
    bool isCommitShown() const;
    /// Shows the oldest pending commit.
    void resumeCommit();
    void endCommits();

signals:
    /// Emitted when hasPendingCommit() or hasDelayedAnswer() may have changed.
    void changed();
    void warned(const QString &text);
    void informed(const QString &text);

private:
    /// A docked review is narrower, so it has a style of its own.
    DiffStyle &styleFor(bool isDocked) const
    {
        return isDocked ? m_parts.layout.dockedDiffStyle : m_parts.layout.diffStyle;
    }
    void toggleDock(ReviewDialog *dialog);

    Parts m_parts;
    QList<CommitDialog *> m_commits;
    int m_delayedAnswers = 0;
};

} // namespace systole
