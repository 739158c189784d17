#include "ui/review/CommentBox.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"

#include <QGridLayout>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

TextSpan authorSpan(Remark::Author author)
{
    const QFont font = uiFont(12, QFont::DemiBold);
    switch (author) {
    case Remark::Author::User:
        return {CommentBox::tr("You"), font, &Theme::muted};
    case Remark::Author::Model:
        return {CommentBox::tr("Model"), font, &Theme::accent};
    case Remark::Author::Reviewer:
        break;
    }
    return {CommentBox::tr("Reviewer"), font, &Theme::amber};
}

QString stateOf(const LineComment &comment)
{
    if (comment.remarks.isEmpty() || !comment.text.isEmpty())
        return CommentBox::tr("not sent yet");
    if (comment.isOpenFinding())
        return CommentBox::tr("found by an independent model");
    if (comment.remarks.last().author == Remark::Author::User)
        return CommentBox::tr("sent");
    return comment.number > 0 ? CommentBox::tr("answered") : CommentBox::tr("explanation");
}

} // namespace

CommentBox::CommentBox(const LineComment &comment, QWidget *parent)
    : InsetBox(new PromptEdit, tr("Comment"), tr("Enter"), parent)
    , m_comment(comment)
    , m_remarks(new QGridLayout)
    , m_fix(addIdleButton(tr("Ask to fix"), u"askToFix"_s))
    , m_reply(addIdleButton(tr("Reply"), u"reply"_s))
    , m_remove(addIdleButton({}, u"removeComment"_s))
{
    m_remarks->setContentsMargins(4, 2, 4, 0);
    m_remarks->setHorizontalSpacing(12);
    m_remarks->setVerticalSpacing(4);
    m_remarks->setColumnStretch(1, 1);
    addAbove(m_remarks);
    edit()->setPlainText(comment.text);
    edit()->moveCursor(QTextCursor::End);
    showRemarks();
    connect(this, &InsetBox::confirmed, this, [this] { finishWith(this->comment().text); });
    connect(this, &InsetBox::cancelled, this, [this] { finishWith(m_comment.text); });
    connect(edit(), &PromptEdit::focusChanged, this, [this] {
        m_comment = this->comment();
        refresh();
    });
    connect(edit(), &PromptEdit::textChanged, this, [this] {
        refresh();
        emit edited();
    });
    connect(m_fix, &Button::clicked, this, &CommentBox::askToFix);
    connect(m_reply, &Button::clicked, this, [this] {
        beginReply();
        edit()->setFocus();
    });
    connect(m_remove, &Button::clicked, this, &CommentBox::resolve);
}

LineComment CommentBox::comment() const
{
    LineComment comment = m_comment;
    comment.text = edit()->text().trimmed();
    return comment;
}

void CommentBox::setLine(const DiffLine &line)
{
    m_comment.line = line;
    refresh();
}

bool CommentBox::updateRemarks(const LineComment &stored)
{
    if (stored.remarks == m_comment.remarks)
        return false;
    m_comment.remarks = stored.remarks;
    m_comment.number = stored.number;
    showRemarks();
    return true;
}

void CommentBox::beginReply()
{
    m_isReplying = true;
    refresh();
}

void CommentBox::askToFix()
{
    finishWith(tr("Please fix this."));
}

void CommentBox::resolve()
{
    m_comment.remarks.clear();
    finishWith({});
}

void CommentBox::finishWith(const QString &text)
{
    m_comment.text = text;
    m_isReplying = false;
    edit()->setPlainText(text);
    edit()->moveCursor(QTextCursor::End);
    emit finished();
    refresh();
}

void CommentBox::showRemarks()
{
    clear(*m_remarks);
    for (int row = 0; row < m_comment.remarks.size(); ++row) {
        const Remark &remark = m_comment.remarks.at(row);
        auto *author = new SpanLabel({authorSpan(remark.author)});
        author->setFixedSize(author->sizeHint().width(), 17);
        auto *text = new TextLabel(withInvisiblesShown(remark.text), uiFont(), &Theme::text);
        text->setObjectName(u"remark"_s);
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_remarks->addWidget(author, row, 0, Qt::AlignTop);
        m_remarks->addWidget(text, row, 1);
    }
    refresh();
}

void CommentBox::refresh()
{
    const LineComment now = comment();
    const LineRange lines = now.lines();
    const bool showsEdit = now.remarks.isEmpty() || !now.text.isEmpty() || m_isReplying || edit()->hasFocus();
    edit()->setVisible(showsEdit);
    edit()->setAccessibleName(tr("Comment on line %1").arg(lines.end()));
    setEditing(edit()->hasFocus());
    m_fix->setVisible(!showsEdit && now.isOpenFinding());
    m_reply->setVisible(!showsEdit);
    m_remove->setVisible(!edit()->hasFocus());
    m_remove->setText(now.remarks.isEmpty()     ? tr("Remove")
                          : now.isOpenFinding() ? tr("Dismiss")
                                                : tr("Resolve"));
    const QString place = lines.count == 1 ? tr("Line %1").arg(lines.end())
                                           : tr("Lines %1–%2").arg(lines.start + 1).arg(lines.end());
    setHint({now.isOpenFinding() ? TextSpan::of({u"alert"_s, &Theme::amber})
                                 : TextSpan::of({u"chat"_s, &Theme::faint}),
             {place + u" · "_s + stateOf(now), uiFont(11), &Theme::faint, 6}});
}

} // namespace systole
