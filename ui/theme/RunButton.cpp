#include "ui/theme/RunButton.h"

#include "ui/theme/Box.h"

#include <QtMath>

namespace systole {

RunButton::RunButton(int height, QWidget *parent)
    : QAbstractButton(parent)
{
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setFixedHeight(height);
}

void RunButton::setRuns(const Runs &left, const Runs &right)
{
    m_left = left;
    m_right = right;
    setAccessibleName(textOf(left + right));
    updateGeometry();
    update();
}

QSize RunButton::sizeHint() const
{
    return {qCeil(widthOf(m_left + m_right)) + 2 * padding, height()};
}

void RunButton::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), underMouse() ? &Theme::raised : nullptr, hasFocus() ? &Theme::accent : nullptr,
             4);
    paintRuns(painter, rect().adjusted(padding, 0, -padding, 0), m_left, m_right);
}

} // namespace systole
