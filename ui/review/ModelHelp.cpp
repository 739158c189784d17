#include "ui/review/ModelHelp.h"

#include "ui/review/ReviewLink.h"
#include "ui/review/ReviewNotice.h"

using namespace Qt::StringLiterals;

namespace systole {

ModelHelp::ModelHelp(ReviewLink &link, ReviewNotice &notice, QWidget *parent)
    : Button({}, Look::Flat, parent)
    , m_link(link)
    , m_notice(notice)
{
    setObjectName(u"modelReview"_s);
    setToolTip(tr("A model that has not seen the conversation reads the changes, and leaves its findings on "
                  "their lines. (Shift+M)"));
    setReviewing(false);
    connect(this, &Button::clicked, this, &ModelHelp::toggleReview);
}

void ModelHelp::explain(const HunkIndex &hunk)
{
    if (m_beingExplained.contains(hunk))
        return;
    m_beingExplained.append(hunk);
    m_notice.inform(tr("The model is writing an explanation. It will appear below the hunk."));
    whenFinished(m_link.session().send(request::ExplainHunk{m_link.requestId(), hunk.file, hunk.hunk}), this,
                 [this, hunk](const Result<Done> &done) {
                     m_beingExplained.removeOne(hunk);
                     if (!done)
                         showFailure(tr("There is no explanation."), done.error());
                     else if (m_beingExplained.isEmpty())
                         m_notice.dismiss();
                 });
}

void ModelHelp::toggleReview()
{
    if (m_isReviewing) {
        m_link.session().send(request::StopReviewWork{request::StopReviewWork::Work::ModelReview});
        return;
    }
    setReviewing(true);
    whenFinished(m_link.session().send(request::ReviewWithModel{m_link.requestId()}), this,
                 [this](const Result<ModelReviewResult> &result) {
                     setReviewing(false);
                     if (!result)
                         showFailure(tr("The model's review has no result."), result.error());
                     else if (result->findings == 0)
                         m_notice.inform(tr("The reviewer has left no finding on a line."),
                                         result->remainder);
                     else
                         m_notice.inform(tr("The reviewer has left %n finding(s). F goes to the next, "
                                            "Shift+F asks to fix it, and Delete dismisses it.",
                                            nullptr, result->findings),
                                         result->remainder);
                 });
}

void ModelHelp::setReviewing(bool isReviewing)
{
    m_isReviewing = isReviewing;
    setText(isReviewing ? tr("Stop the reviewer") : tr("Review with a model"));
    setLeadingIcon(isReviewing ? Icon{u"stop"_s, &Theme::accent} : Icon{u"eye"_s, &Theme::muted});
}

void ModelHelp::showFailure(const QString &lead, const Error &error)
{
    if (error.kind == ErrorKind::Cancelled)
        m_notice.dismiss();
    else
        m_notice.explain(lead, error.message);
}

} // namespace systole
