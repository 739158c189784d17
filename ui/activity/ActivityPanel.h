#pragma once

#include "ui/activity/ActivityModel.h"

#include <QTimer>
#include <QWidget>

class QListView;

namespace systole {

class CallDetails;
class JobList;
class SpanLabel;
class TextLabel;
class TimelineDelegate;

/// The latest turn as a timeline, with the details of the call that is picked or of the command that runs,
/// and the jobs in the background.
class ActivityPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ActivityPanel(QWidget *parent = nullptr);

    void apply(const Event &event);
    /// If there is anything in it to act on.
    void focus();

signals:
    void jobStopRequested(const QString &id);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    void keepPlace();
    void refresh();
    void refreshTimes();
    void refreshDetails();

    ActivityModel m_model;
    SpanLabel *m_title;
    JobList *m_jobs;
    QListView *m_list;
    TimelineDelegate *m_delegate;
    QWidget *m_scale;
    TextLabel *m_empty;
    SpanLabel *m_legend;
    CallDetails *m_details;
    QString m_closedCallId; ///< A running command whose details the user has closed.
    QString m_shownCallId;
    bool m_follows = true;
    QTimer m_tick; ///< Runs only while something does.
};

} // namespace systole
