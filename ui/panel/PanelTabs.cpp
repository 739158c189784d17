#include "ui/panel/PanelTabs.h"

#include "ui/widgets/Box.h"
#include "ui/widgets/DisplayText.h"

#include <QMouseEvent>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int tabHeight = 35;
constexpr int tabGap = 12;
constexpr int closeWidth = 22;
constexpr int narrowestTab = 130;

} // namespace

PanelTabs::PanelTabs(QWidget *parent)
    : QTabBar(parent)
{
    setObjectName(u"panelTabs"_s);
    setAccessibleName(tr("Terminals, logs and files"));
    setExpanding(false);
    setDrawBase(false);
    setElideMode(Qt::ElideRight);
}

void PanelTabs::setLabel(int index, const PanelPage::Label &label)
{
    setTabData(index, QVariant::fromValue(label));
    setTabToolTip(index, plainToolTip(label.toolTip));
    setTabText(
        index,
        plainCaption(label.remark.isEmpty() ? label.title : u"%1 (%2)"_s.arg(label.title, label.remark)));
}

TextSpans PanelTabs::spansOf(int index) const
{
    const auto label = tabData(index).value<PanelPage::Label>();
    const bool isCurrent = index == currentIndex();
    TextSpans spans{TextSpan::of(label.icon),
                    {withInvisiblesShown(label.title), uiFont(12, QFont::Medium),
                     isCurrent ? &Theme::text : &Theme::muted}};
    if (!label.remark.isEmpty())
        spans.append({u"(%1)"_s.arg(label.remark), uiFont(12), label.remarkTone, 4});
    return spans;
}

QSize PanelTabs::tabSizeHint(int index) const
{
    return {int(std::ceil(widthOf(spansOf(index)))) + closeWidth + tabGap, tabHeight};
}

QSize PanelTabs::minimumTabSizeHint(int index) const
{
    // A remark says whether a shell works on the real files, so a tab that has one is never cut.
    const bool hasRemark = !tabData(index).value<PanelPage::Label>().remark.isEmpty();
    return hasRemark ? tabSizeHint(index) : tabSizeHint(index).boundedTo({narrowestTab, tabHeight});
}

QRect PanelTabs::closeRect(int index) const
{
    const QRect tab = tabRect(index).adjusted(0, 0, -tabGap, 0);
    return tab.adjusted(tab.width() - closeWidth, 0, 0, 0);
}

void PanelTabs::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    for (int index = 0; index < count(); ++index) {
        const QRect tab = tabRect(index).adjusted(0, 0, -tabGap, 0);
        paintSpans(painter, tab.adjusted(0, 0, -closeWidth, 0), spansOf(index));
        if (index != currentIndex())
            continue;
        Icon{u"cross"_s, &Theme::faint, 12}.paint(painter, closeRect(index).adjusted(6, 0, 0, 0));
        painter.fillRect(tab.adjusted(0, tab.height() - 2, 0, 0), colour(&Theme::accent));
        if (hasFocus())
            paintBox(painter, tab.adjusted(0, 4, 0, -4), nullptr, &Theme::accent, 4);
    }
}

void PanelTabs::mousePressEvent(QMouseEvent *event)
{
    const int index = tabAt(event->pos());
    const bool isOnCross = event->button() == Qt::LeftButton && index == currentIndex()
        && closeRect(index).contains(event->pos());
    if (index >= 0 && (isOnCross || event->button() == Qt::MiddleButton))
        emit tabCloseRequested(index);
    else
        QTabBar::mousePressEvent(event);
}

} // namespace systole
