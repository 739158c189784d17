#pragma once

#include "core/protocol/Job.h"
#include "ui/widgets/FramedDialog.h"
#include "ui/widgets/Widgets.h"

class QLineEdit;

namespace systole {

/// Shows a job and its latest run, and lets the user run, stop and schedule it.
class JobDialog : public FramedDialog
{
    Q_OBJECT

public:
    JobDialog(const JobStatus &job, QWidget *parent);

    QString jobName() const { return m_job.name; }
    /// `canStop` is true if the job runs in this window.
    void present(const JobStatus &job, bool canStop);
    void showMessage(const QString &text);

signals:
    void runRequested(const QStringList &arguments);
    void stopRequested();
    void scheduleRequested(bool isScheduled);
    void sessionRequested(const QString &id);

private:
    void addArguments(QBoxLayout &body);
    QString sessionToOpen() const;

    JobStatus m_job;
    QList<QLineEdit *> m_arguments;
    TextLabel *m_state;
    TextLabel *m_message;
    Button *m_schedule;
    Button *m_open;
    Button *m_stop;
};

} // namespace systole
