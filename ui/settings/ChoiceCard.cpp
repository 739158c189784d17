#include "ui/settings/ChoiceCard.h"

#include "ui/widgets/Box.h"
#include "ui/widgets/TextSpan.h"

#include <QStyleOptionButton>
#include <QtMath>

namespace systole {
namespace {

constexpr int padding = 13;
constexpr int indicatorSize = 14;
constexpr int textLeft = padding + indicatorSize + 8;

TextSpans titleOf(const QAbstractButton &card)
{
    return {{card.text(), uiFont(13, QFont::Medium)}};
}

TextSpans detailOf(const QAbstractButton &card)
{
    return {{card.accessibleDescription(), uiFont(12), &Theme::muted}};
}

} // namespace

ChoiceCard::ChoiceCard(const QString &text, const QString &detail, QWidget *parent)
    : QRadioButton(text, parent)
{
    setAccessibleDescription(detail);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QSize ChoiceCard::sizeHint() const
{
    return {textLeft + qCeil(std::max(widthOf(titleOf(*this)), widthOf(detailOf(*this)))) + 2 * padding,
            2 * (padding + lineHeight)};
}

void ChoiceCard::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setOpacity(isEnabled() ? 1 : 0.45);
    paintBox(painter, rect(), isChecked() ? &Theme::select : nullptr,
             isChecked() ? &Theme::accent : &Theme::control, 6);
    QStyleOptionButton option;
    initStyleOption(&option);
    option.rect = QRect(padding, padding + (lineHeight - indicatorSize) / 2, indicatorSize, indicatorSize);
    style()->drawPrimitive(QStyle::PE_IndicatorRadioButton, &option, &painter, this);
    const QRectF line(textLeft, padding, width() - textLeft - 4, lineHeight);
    paintSpans(painter, line, titleOf(*this));
    paintSpans(painter, line.translated(0, lineHeight), detailOf(*this));
}

} // namespace systole
