#pragma once

#include "core/protocol/Event.h"
#include "ui/widgets/Widgets.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace systole {

/// Shows a countdown to the next retry of a failed model request. Hidden while no retry is scheduled.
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

    SpanLabel *m_label;
    RetryWait m_wait;
    QDeadlineTimer m_due;
    QTimer m_tick;
};

} // namespace systole
