#pragma once

#include "core/protocol/Approval.h"
#include "ui/review/InsetBox.h"

namespace systole {

/// A comment under its line. What stands in it counts, whether or not it was confirmed.
class CommentBox : public InsetBox
{
    Q_OBJECT

public:
    CommentBox(const LineComment &comment, QWidget *parent);

    LineComment comment() const;
    void setLine(const DiffLine &line);

signals:
    /// The user is done with it for now. It may be empty.
    void finished();

private:
    void finishWith(const QString &text);

    LineComment m_comment; ///< To go back to: as it was when it last took the keyboard.
};

} // namespace systole
