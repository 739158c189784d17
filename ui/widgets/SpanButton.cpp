#include "ui/widgets/SpanButton.h"

#include "ui/widgets/Box.h"

#include <QtMath>

namespace systole {

SpanButton::SpanButton(int height, QWidget *parent)
    : QAbstractButton(parent)
{
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setFixedHeight(height);
}

void SpanButton::setSpans(const TextSpans &left, const TextSpans &right)
{
    m_left = left;
    m_right = right;
    setAccessibleName(textOf(left + right));
    updateGeometry();
    update();
}

QSize SpanButton::sizeHint() const
{
    return {qCeil(widthOf(m_left + m_right)) + 2 * padding, height()};
}

void SpanButton::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), underMouse() ? &Theme::raised : nullptr, hasFocus() ? &Theme::accent : nullptr,
             4);
    paintSpans(painter, rect().adjusted(padding, 0, -padding, 0), m_left, m_right);
}

} // namespace systole
