#pragma once

#include "core/conversation/Prompt.h"

#include <QWidget>

namespace systole {

class LineList;
class SpanLabel;

/// Lists the queued prompts, each with buttons to edit and remove it. Hidden while the queue is empty.
class QueueList : public QWidget
{
    Q_OBJECT

public:
    explicit QueueList(QWidget *parent = nullptr);

    void present(const QList<Prompt> &prompts);

signals:
    void sendNowRequested();
    void editRequested(const systole::Prompt &prompt);
    void removalRequested(const systole::Prompt &prompt);

private:
    QWidget *makeLine(const Prompt &prompt);

    SpanLabel *m_count;
    LineList *m_lines;
};

} // namespace systole
