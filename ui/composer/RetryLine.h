#pragma once

#include "core/loop/Event.h"
#include "ui/theme/Widgets.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace systole {

/// Counts down to the next retry. Hidden when there is none.
class RetryLine : public QWidget
{
    Q_OBJECT

public:
    explicit RetryLine(QWidget *parent = nullptr);

    void apply(const Event &event);

signals:
    void retryRequested();

private:
    void refresh();

    RunLabel *m_label;
    RetryWait m_wait;
    QDeadlineTimer m_due;
    QTimer m_tick;
};

} // namespace systole
