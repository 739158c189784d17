#pragma once

#include "ui/widgets/TextSpan.h"

#include <QAbstractButton>

namespace systole {

/// A line of Runs that can be pressed, and shows so only under the mouse or with the keyboard.
class SpanButton : public QAbstractButton
{
    Q_OBJECT

public:
    static constexpr int padding = 8;

    explicit SpanButton(int height = 28, QWidget *parent = nullptr);

    void setSpans(const TextSpans &left, const TextSpans &right = {});

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, height()}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    TextSpans m_left;
    TextSpans m_right;
};

} // namespace systole
