#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/widgets/FramedDialog.h"

#include <QUrl>

class QLineEdit;
class QPlainTextEdit;

namespace systole {

class SpanLabel;
class TextLabel;

/// Commits the hunks that the user has just applied, and then offers a push and a pull request.
class CommitDialog : public FramedDialog
{
    Q_OBJECT

public:
    CommitDialog(SessionConnection &session, const CommitOffer &offer, QWidget *parent);

    /// Returns true until the commit has been made.
    bool isPending() const { return m_step == Step::Commit; }

    /// While git is at work, this stops git and leaves the dialog open.
    void reject() override;

signals:
    void committed(const systole::Committed &commit);

private:
    /// What the approve button does next.
    enum class Step { Commit, Push, PullRequest, Browse, Close };

    void addForm(QBoxLayout *body);
    void proposeMessage();
    void proceed();
    void commit();
    void push();
    void openPullRequest();
    /// Shows the output of the step that has ended. Returns true if the step has succeeded.
    bool finishStep(const Result<QString> &output, const QString &failure);
    void setStatus(const Icon &icon, const QString &text);
    void refresh();

    SessionConnection &m_session;
    CommitOffer m_offer;
    Committed m_commit;
    Step m_step = Step::Commit;
    bool m_isBusy = false;
    bool m_hasFailed = false;
    QUrl m_link;
    SpanLabel *m_status;
    TextLabel *m_hint;
    QWidget *m_form;
    QPlainTextEdit *m_message;
    QLineEdit *m_branch;
    QPlainTextEdit *m_output;
    Button *m_close = nullptr;
    Button *m_approve;
};

} // namespace systole
