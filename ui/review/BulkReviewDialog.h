#pragma once

#include "ui/review/DecisionDialog.h"

namespace systole {

class TrialPanel;

/// The review of a trial that has no diff to show, because it changed only ignored or very large files.
class BulkReviewDialog : public DecisionDialog
{
    Q_OBJECT

public:
    BulkReviewDialog(const QString &requestId, const TrialFacts &trial, const QString &sessionTitle,
                     QWidget *parent);

protected:
    Answer approval() const override;

private:
    TrialPanel *m_panel;
};

} // namespace systole
