#pragma once

#include "core/protocol/Approval.h"

#include <QWidget>

namespace systole {

class SegmentSwitch;

/// The top of a trial's review: the commands, their output, and a row to keep or drop each BulkChange.
class TrialPanel : public QWidget
{
    Q_OBJECT

public:
    explicit TrialPanel(const TrialFacts &trial, QWidget *parent = nullptr);

    /// Returns `answer` with the user's choices for the rows.
    Answer completed(Answer answer) const;

private:
    QWidget *makeRow(const BulkChange &change);

    QList<BulkChange> m_changes;
    QList<SegmentSwitch *> m_switches;
};

} // namespace systole
