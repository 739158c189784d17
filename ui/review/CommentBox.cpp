#include "ui/review/CommentBox.h"

#include "ui/widgets/Button.h"

using namespace Qt::StringLiterals;

namespace systole {

CommentBox::CommentBox(const LineComment &comment, QWidget *parent)
    : InsetBox(new PromptEdit, tr("Comment"), tr("Enter"), parent)
    , m_comment(comment)
    , m_sentText(comment.isSent ? comment.text : QString())
{
    edit()->setPlainText(comment.text);
    edit()->moveCursor(QTextCursor::End);
    Button *remove = addButton(tr("Remove"), u"removeComment"_s);
    showWhenUnfocused(remove);
    setLine(comment.line);
    connect(this, &InsetBox::confirmed, this, [this] { finishWith(this->comment().text); });
    connect(this, &InsetBox::cancelled, this, [this] { finishWith(m_comment.text); });
    connect(edit(), &PromptEdit::focusChanged, this, [this] { m_comment = this->comment(); });
    connect(edit(), &PromptEdit::textChanged, this, [this] {
        setLine(m_comment.line);
        emit edited();
    });
    connect(remove, &Button::clicked, this, [this] { finishWith({}); });
}

LineComment CommentBox::comment() const
{
    LineComment comment = m_comment;
    comment.text = edit()->text().trimmed();
    comment.isSent = !m_sentText.isEmpty() && comment.text == m_sentText;
    return comment;
}

void CommentBox::setLine(const DiffLine &line)
{
    m_comment.line = line;
    edit()->setAccessibleName(tr("Comment on line %1").arg(line.index + 1));
    setHint({TextSpan::of({u"chat"_s, &Theme::faint}),
             {(comment().isSent ? tr("Line %1 · sent") : tr("Line %1 · sent with your decision"))
                  .arg(line.index + 1),
              uiFont(11), &Theme::faint, 6}});
}

void CommentBox::finishWith(const QString &text)
{
    m_comment.text = text;
    edit()->setPlainText(text);
    edit()->moveCursor(QTextCursor::End);
    emit finished();
}

} // namespace systole
