#include "ui/approvals/ApprovalBar.h"

#include "core/base/Overloaded.h"
#include "ui/widgets/Box.h"
#include "ui/widgets/Shortcuts.h"
#include "ui/widgets/TextSpan.h"

using namespace Qt::StringLiterals;

namespace systole {

ApprovalBar::ApprovalBar(QWidget *parent)
    : QAbstractButton(parent)
{
    setObjectName(u"attentionBar"_s);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();
}

void ApprovalBar::present(const ApprovalRequest &request)
{
    std::visit(
        Overloaded{[&](const ReviewRequest &review) {
                       present(u"diff"_s,
                               review.changes.isEmpty()
                                   ? tr("Ignored files wait for review")
                                   : tr("%n file(s) wait for review", nullptr, review.changes.size()),
                               review.trial
                                   ? tr("changed by %1").arg(review.trial->commands.join(u"; "))
                                   : tr("%n hunk(s), not yet on disk", nullptr, countHunks(review.changes)));
                   },
                   [&](const CommandRequest &command) {
                       present(u"terminal"_s, tr("A command waits for you"), command.command);
                   },
                   [&](const ReadRequest &read) { present(u"eye"_s, tr("A read waits for you"), read.path); },
                   [&](const CallRequest &call) {
                       present(u"terminal"_s, tr("A call waits for you"), call.subject);
                   },
                   [&](const PlanRequest &) {
                       present(u"list"_s, tr("A plan waits for you"), tr("Nothing has been changed yet"));
                   },
                   [&](const QuestionRequest &asked) {
                       present(u"chat"_s, tr("A question waits for you"), asked.questions.first().text);
                   },
                   [&](const ElicitationRequest &asked) {
                       present(u"chat"_s, tr("An MCP server asks you"),
                               asked.server + u": "_s + asked.message.simplified());
                   }},
        request.subject);
}

void ApprovalBar::present(const QString &icon, const QString &text, const QString &detail)
{
    m_icon = icon;
    m_detail = detail;
    setText(text);
    show();
    update();
}

void ApprovalBar::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), &Theme::amberBg, hasFocus() ? &Theme::accent : &Theme::amberLine, 6);
    const TextSpans title{TextSpan::of({m_icon, &Theme::amber}),
                          {text(), uiFont(13, QFont::DemiBold), &Theme::amber}};
    const TextSpans key{{shortcutText(*this, u"review"_s), uiFont(11), &Theme::amber}};
    const QRectF cap(12 + widthOf(title) + 12, 9, widthOf(key) + 10, 18);
    paintSpans(painter, rect().adjusted(12, 0, 0, 0), title);
    if (!key.first().text.isEmpty())
        paintBox(painter, cap, nullptr, &Theme::amberLine, 4);
    paintSpans(painter, cap.adjusted(5, 0, 0, 0), key);
    paintSpans(painter, QRectF(rect()).adjusted(cap.right() + 16, 0, -12, 0), {},
               {{m_detail, uiFont(12), &Theme::amber}, TextSpan::of({u"chevron-right"_s, &Theme::amber})});
}

} // namespace systole
