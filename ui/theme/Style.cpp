#include "ui/theme/Style.h"

#include "ui/widgets/Box.h"
#include "ui/widgets/TextSpan.h"

#include <QAbstractScrollArea>
#include <QScrollBar>
#include <QStyleOption>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int menuPadding = 24;
constexpr int shortestHandle = 28;

bool isCompact(const QWidget *widget)
{
    return widget && widget->property(Style::compactProperty).toBool();
}

/// Returns true if the line edit has its own frame, which the line edit inside a combo box does not.
bool isFramedLineEdit(const QStyleOption *option)
{
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    return frame && frame->lineWidth > 0;
}

void paintIndicator(QPainter &painter, const QStyleOption &option, bool isRound)
{
    const bool isOn = option.state & QStyle::State_On;
    const ColourRole focus = isOn ? &Theme::text : &Theme::accent;
    const ColourRole border = option.state & QStyle::State_HasFocus ? focus : isOn ? nullptr : &Theme::faint;
    paintBox(painter, option.rect, isOn ? &Theme::accent : nullptr, border, isRound ? 7 : 4);
    if (isOn && isRound)
        paintBox(painter, option.rect.adjusted(4, 4, -4, -4), &Theme::onAccent, nullptr, 3);
    else if (isOn)
        Icon{u"check"_s, &Theme::onAccent, 12}.paint(painter, option.rect);
}

void paintMenuBarBackground(QPainter &painter, const QRect &rect)
{
    painter.fillRect(rect, colour(&Theme::panel));
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour(&Theme::border));
}

void paintMenuBarItem(QPainter &painter, const QStyleOptionMenuItem &item)
{
    const bool isCurrent = item.state & QStyle::State_Selected;
    paintMenuBarBackground(painter, item.rect);
    paintBox(painter, item.rect.adjusted(0, 4, 0, -4), isCurrent ? &Theme::raised : nullptr, nullptr, 4);
    painter.setPen(colour(isCurrent ? &Theme::text : &Theme::muted));
    // Mnemonics are underlined only while the menu bar has focus, which it gets when Alt is pressed.
    painter.drawText(
        item.rect,
        Qt::AlignCenter | (item.state & QStyle::State_HasFocus ? Qt::TextShowMnemonic : Qt::TextHideMnemonic),
        item.text);
}

void paintMenuItem(QPainter &painter, const QStyleOptionMenuItem &item)
{
    if (item.menuItemType == QStyleOptionMenuItem::Separator) {
        painter.fillRect(item.rect.left(), item.rect.center().y(), item.rect.width(), 1,
                         colour(&Theme::border));
        return;
    }
    const bool isEnabled = item.state & QStyle::State_Enabled;
    if (isEnabled && (item.state & QStyle::State_Selected))
        paintBox(painter, item.rect, &Theme::select, nullptr, 4);
    if (item.checked)
        Icon{u"check"_s, &Theme::accent, 12}.paint(
            painter, QRect(item.rect.topLeft(), QSize(menuPadding, item.rect.height())));

    const QRect text = item.rect.adjusted(menuPadding, 0, -menuPadding / 2, 0);
    painter.setPen(colour(isEnabled ? &Theme::text : &Theme::faint));
    painter.drawText(text, Qt::AlignVCenter | Qt::TextShowMnemonic, item.text.section(u'\t', 0, 0));
    painter.setPen(colour(&Theme::faint));
    painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, item.text.section(u'\t', 1));
    if (item.menuItemType == QStyleOptionMenuItem::SubMenu)
        paintSpans(painter, text, {}, {TextSpan::of({u"chevron-right"_s})});
}

/// Returns the rectangle of `part`. Scroll bars have no arrows, so the handle travels the full length.
QRect scrollBarPart(const QStyleOptionSlider &bar, QStyle::SubControl part)
{
    const bool isVertical = bar.orientation == Qt::Vertical;
    const int length = isVertical ? bar.rect.height() : bar.rect.width();
    const qint64 whole = std::max<qint64>(1, qint64(bar.maximum) - bar.minimum + bar.pageStep);
    const int handle = std::min(length, std::max(shortestHandle, int(qint64(bar.pageStep) * length / whole)));
    const int start = QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition,
                                                      length - handle, bar.upsideDown);
    const auto span = [&](int from, int to) {
        return isVertical ? QRect(0, from, bar.rect.width(), to - from)
                          : QRect(from, 0, to - from, bar.rect.height());
    };
    switch (part) {
    case QStyle::SC_ScrollBarGroove:
        return span(0, length);
    case QStyle::SC_ScrollBarSubPage:
        return span(0, start);
    case QStyle::SC_ScrollBarSlider:
        return span(start, start + handle);
    case QStyle::SC_ScrollBarAddPage:
        return span(start + handle, length);
    default:
        return {};
    }
}

} // namespace

Style::Style()
    : QProxyStyle(u"Fusion"_s)
{
}

void Style::polish(QWidget *widget)
{
    QProxyStyle::polish(widget);
    if (auto *area = qobject_cast<QAbstractScrollArea *>(widget)) {
        area->setFrameShape(QFrame::NoFrame);
        area->viewport()->setAutoFillBackground(false);
    } else if (qobject_cast<QScrollBar *>(widget)) {
        widget->setAttribute(Qt::WA_OpaquePaintEvent, false);
    }
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                          const QWidget *widget) const
{
    switch (element) {
    case PE_PanelLineEdit:
        if (isFramedLineEdit(option))
            paintBox(*painter, option->rect, &Theme::bg,
                     option->state & State_HasFocus ? &Theme::accent : &Theme::control, 6);
        break;
    case PE_PanelMenu:
    case PE_PanelTipLabel:
        paintBox(*painter, option->rect, &Theme::raised, &Theme::control);
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorRadioButton:
        paintIndicator(*painter, *option, element == PE_IndicatorRadioButton);
        break;
    case PE_FrameMenu:
    case PE_FrameFocusRect:
    case PE_PanelItemViewRow:
    case PE_PanelScrollAreaCorner:
        break;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                        const QWidget *widget) const
{
    const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option);
    if (element == CE_Splitter)
        painter->fillRect(option->rect, colour(&Theme::border));
    else if (const auto *bar = qstyleoption_cast<const QStyleOptionProgressBar *>(option))
        paintMeter(*painter, bar->rect, double(bar->progress) / std::max(1, bar->maximum), &Theme::accent);
    else if (element == CE_MenuBarEmptyArea)
        paintMenuBarBackground(*painter, option->rect);
    else if (element == CE_MenuBarItem && item)
        paintMenuBarItem(*painter, *item);
    else if (element == CE_MenuItem && item)
        paintMenuItem(*painter, *item);
    else
        QProxyStyle::drawControl(element, option, painter, widget);
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                               const QWidget *widget) const
{
    if (control != CC_ScrollBar) {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        return;
    }
    paintBox(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
             option->activeSubControls & SC_ScrollBarSlider ? &Theme::faint : &Theme::control, nullptr, 3);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 10;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
    case PM_ToolTipLabelFrameWidth:
        return 5;
    case PM_MenuBarItemSpacing:
    case PM_MenuBarHMargin:
    case PM_MenuBarVMargin:
        return 0;
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing:
        return 8;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                              const QWidget *widget) const
{
    const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option);
    if (type == CT_MenuBarItem)
        return {size.width() + 18, 32};
    if (type == CT_MenuItem && item)
        return {size.width() + 3 * menuPadding,
                item->menuItemType == QStyleOptionMenuItem::Separator ? 9 : 26};
    if (type == CT_LineEdit && isFramedLineEdit(option))
        return {size.width() + 20, isCompact(widget) ? 28 : 32};
    return QProxyStyle::sizeFromContents(type, option, size, widget);
}

QRect Style::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const int padding = isCompact(widget) ? 5 : 11;
    return element == SE_LineEditContents && isFramedLineEdit(option)
        ? option->rect.adjusted(padding, 1, -padding, -1)
        : QProxyStyle::subElementRect(element, option, widget);
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                            const QWidget *widget) const
{
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    return control == CC_ScrollBar && bar ? scrollBarPart(*bar, part)
                                          : QProxyStyle::subControlRect(control, option, part, widget);
}

QIcon Style::standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const
{
    // Every menu bar asks for this one, and Qt would load all of its image plugins for it.
    return icon == SP_ToolBarHorizontalExtensionButton ? toQIcon({u"more"_s})
                                                       : QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace systole
