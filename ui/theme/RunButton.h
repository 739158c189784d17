#pragma once

#include "ui/theme/Runs.h"

#include <QAbstractButton>

namespace systole {

/// A line of Runs that can be pressed, and shows so only under the mouse or with the keyboard.
class RunButton : public QAbstractButton
{
    Q_OBJECT

public:
    static constexpr int padding = 8;

    explicit RunButton(int height = 28, QWidget *parent = nullptr);

    void setRuns(const Runs &left, const Runs &right = {});

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, height()}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Runs m_left;
    Runs m_right;
};

} // namespace systole
