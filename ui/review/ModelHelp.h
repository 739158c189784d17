#pragma once

#include "core/base/Result.h"
#include "ui/diff/HunkState.h"
#include "ui/widgets/Button.h"

namespace systole {

class ReviewLink;
class ReviewNotice;

/// The button that has a model review the changes. It also asks for explanations, and reports on both. What
/// the model has to say about lines arrives as comments.
class ModelHelp : public Button
{
    Q_OBJECT

public:
    ModelHelp(ReviewLink &link, ReviewNotice &notice, QWidget *parent = nullptr);

    void explain(const HunkIndex &hunk);

private:
    void toggleReview();
    void setReviewing(bool isReviewing);
    void showFailure(const QString &lead, const Error &error);

    ReviewLink &m_link;
    ReviewNotice &m_notice;
    bool m_isReviewing = false;
    QList<HunkIndex> m_beingExplained;
};

} // namespace systole
