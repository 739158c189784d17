#pragma once

#include "ui/widgets/TextSpan.h"

#include <QAbstractButton>

namespace systole {

/// A button that shows one line of TextSpans. It looks like a button only while hovered or focused.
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
