#pragma once

#include "core/protocol/Approval.h"
#include "ui/review/InsetBox.h"

class QGridLayout;

namespace systole {

/// A thread of remarks below a diff line, with a text box for the user's next one. That text is sent even if
/// the user has not confirmed it.
class CommentBox : public InsetBox
{
    Q_OBJECT

public:
    CommentBox(const LineComment &comment, QWidget *parent);

    LineComment comment() const;
    void setLine(const DiffLine &line);
    /// Takes over the remarks of `stored`. Returns false if they are the same.
    bool updateRemarks(const LineComment &stored);

    /// Shows the text box, so that the box can take the focus.
    void beginReply();
    /// Writes the reply that asks for a reviewer's finding to be fixed.
    void askToFix();
    void resolve();

signals:
    /// Emitted when the user confirms, cancels or removes the comment. The thread may then be empty.
    void finished();
    /// Emitted for each change of the text.
    void edited();

private:
    void finishWith(const QString &text);
    void showRemarks();
    void refresh();

    /// The comment as it was when the focus last changed. Cancelling restores this text.
    LineComment m_comment;
    bool m_isReplying = false;
    QGridLayout *m_remarks;
    Button *m_fix;
    Button *m_reply;
    Button *m_remove;
};

} // namespace systole
