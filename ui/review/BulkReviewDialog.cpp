#include "ui/review/BulkReviewDialog.h"

#include "ui/review/TrialPanel.h"
#include "ui/widgets/Widgets.h"

#include <QBoxLayout>

using namespace Qt::StringLiterals;

namespace systole {

BulkReviewDialog::BulkReviewDialog(const QString &requestId, const TrialFacts &trial,
                                   const QString &sessionTitle, QWidget *parent)
    : DecisionDialog(requestId, parent)
    , m_panel(new TrialPanel(trial))
{
    const Frame frame = addFrame(tr("Review changes"), u"diff"_s, sessionTitle, tr("Drop all"), tr("Apply"));
    frame.body->addWidget(new TextLabel(tr("This ran on a copy of the project. It changed only files that "
                                           "git ignores, or that are too large to show.")));
    frame.body->addWidget(m_panel);
}

Answer BulkReviewDialog::approval() const
{
    return m_panel->completed({.approved = true});
}

} // namespace systole
