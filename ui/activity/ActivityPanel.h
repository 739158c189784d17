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

/// Shows the latest turn as a timeline, the details of the selected call or the running command, and the
/// background jobs.
class ActivityPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ActivityPanel(QWidget *parent = nullptr);

    void apply(const Event &event);
    /// Gives the keyboard focus to the timeline, unless the timeline is empty.
    void focus();

signals:
    void jobStopRequested(const QString &id);
    void jobLogRequested(const QString &id);
    void outputRequested(const systole::OutputSource &source);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    void restoreScrollPosition();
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
    QString m_closedCallId; ///< The id of a running command whose details the user has closed.
    QString m_shownCallId;
    bool m_follows = true;
    QTimer m_tick; ///< Refreshes the times while the panel is visible and an entry is running.
};

} // namespace systole
