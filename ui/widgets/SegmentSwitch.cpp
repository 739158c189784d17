#include "ui/widgets/SegmentSwitch.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"

namespace systole {
namespace {

constexpr int inset = 3;

} // namespace

SegmentSwitch::SegmentSwitch(int height, QWidget *parent)
    : Surface(&Theme::panel, &Theme::border, 6, parent)
{
    setFixedHeight(height);
    row(this, {inset, inset, inset, inset});
    // This uses idToggled, since the arrow keys toggle a button without a click.
    connect(&m_group, &QButtonGroup::idToggled, this, [this](int, bool checked) {
        if (!checked)
            return;
        // Tab stops only at the checked button.
        for (QAbstractButton *button : m_group.buttons())
            button->setFocusPolicy(button->isChecked() ? Qt::TabFocus : Qt::NoFocus);
        emit picked();
    });
}

Button *SegmentSwitch::addButton(int id, const QString &text, const QString &name)
{
    auto *button = new Button(text, Button::Look::Segment);
    button->setObjectName(name);
    button->setHeight(height() - 2 * inset);
    button->setCheckable(true);
    button->setAutoExclusive(true); // This lets the arrow keys reach the button.
    m_group.addButton(button, id);
    layout()->addWidget(button);
    return button;
}

void SegmentSwitch::choose(int id)
{
    const QSignalBlocker silence(this);
    if (QAbstractButton *button = m_group.button(id))
        button->setChecked(true);
}

} // namespace systole
