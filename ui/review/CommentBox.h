#pragma once

#include "core/protocol/Approval.h"
#include "ui/review/InsetBox.h"

namespace systole {

/// An editable review comment below a diff line. Its text is sent even if the user has not confirmed it.
class CommentBox : public InsetBox
{
    Q_OBJECT

public:
    CommentBox(const LineComment &comment, QWidget *parent);

    LineComment comment() const;
    void setLine(const DiffLine &line);

signals:
    /// Emitted when the user confirms, cancels or removes the comment. The text may be empty.
    void finished();
    /// Emitted for each change of the text.
    void edited();

private:
    void finishWith(const QString &text);

    /// The comment as it was when the focus last changed. Cancelling restores this text.
    LineComment m_comment;
    QString m_sentText; ///< The text that the model has had already, if any.
};

} // namespace systole
