#pragma once

#include "ui/widgets/Widgets.h"

#include <QButtonGroup>

namespace systole {

class Button;

/// A row of buttons of which one is checked. Each button stands for a value of an enum.
class SegmentSwitch : public Surface
{
    Q_OBJECT

public:
    explicit SegmentSwitch(int height, QWidget *parent = nullptr);

    /// Adds the button for `value`. `name` is its object name.
    template <typename Enum>
    Button *add(Enum value, const QString &text, const QString &name)
    {
        return addButton(std::to_underlying(value), text, name);
    }

    template <typename Enum>
    Enum value() const
    {
        return Enum(m_group.checkedId());
    }

    /// Checks the button for `value`, if there is such a button. Does not emit picked().
    template <typename Enum>
    void setValue(Enum value)
    {
        choose(std::to_underlying(value));
    }

    QAbstractButton *chosenButton() const { return m_group.checkedButton(); }

signals:
    /// Emitted when the user checks a button.
    void picked();

private:
    Button *addButton(int id, const QString &text, const QString &name);
    void choose(int id);

    QButtonGroup m_group;
};

} // namespace systole
