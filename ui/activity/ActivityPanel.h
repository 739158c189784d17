#pragma once

#include "ui/activity/ActivityModel.h"

#include <QTimer>
#include <QWidget>

class QListView;
class QPlainTextEdit;

namespace systole {

class RunLabel;

/// The latest turn as a timeline, with the output of the call that is picked, or of the command that runs.
class ActivityPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ActivityPanel(QWidget *parent = nullptr);

    void apply(const Event &event);

private:
    void refreshTimes();
    void refreshOutput();

    ActivityModel m_model;
    RunLabel *m_title;
    QListView *m_list;
    QWidget *m_scale;
    QPlainTextEdit *m_output;
    QString m_shownOutput;
    QTimer m_tick; ///< Runs only while something does.
};

} // namespace systole
