#pragma once

#include <QWidget>

namespace systole {

/// Draws a step's number in a circle, or a tick once the step is done, with a line down to the next step.
class StepBadge : public QWidget
{
    Q_OBJECT

public:
    enum class State { Ahead, Current, Done };

    StepBadge(int number, bool hasNextStep, QWidget *parent = nullptr);

    void setState(State state);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    int m_number;
    bool m_hasNextStep;
    State m_state = State::Ahead;
};

} // namespace systole
