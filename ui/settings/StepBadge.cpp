#include "ui/settings/StepBadge.h"

#include "ui/theme/Icon.h"
#include "ui/widgets/Box.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int diameter = 22;

} // namespace

StepBadge::StepBadge(int number, bool hasNextStep, QWidget *parent)
    : QWidget(parent)
    , m_number(number)
    , m_hasNextStep(hasNextStep)
{
    setFixedWidth(diameter);
    setMinimumHeight(diameter);
}

void StepBadge::setState(State state)
{
    m_state = state;
    update();
}

void StepBadge::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QRectF circle(0, 0, diameter, diameter);
    if (m_hasNextStep)
        painter.fillRect(diameter / 2, diameter + 6, 1, height() - diameter - 12, colour(&Theme::border));
    paintBox(painter, circle,
             m_state == State::Done          ? &Theme::addWord
                 : m_state == State::Current ? &Theme::accent
                                             : &Theme::raised,
             nullptr, diameter / 2.0);
    if (m_state == State::Done) {
        Icon{u"check"_s, &Theme::green, 12}.paint(painter, circle);
        return;
    }
    painter.setFont(uiFont(12, QFont::DemiBold));
    painter.setPen(colour(m_state == State::Current ? &Theme::onAccent : &Theme::faint));
    painter.drawText(circle, Qt::AlignCenter, QString::number(m_number));
}

} // namespace systole
