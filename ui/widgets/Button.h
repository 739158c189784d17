#pragma once

#include "ui/widgets/TextSpan.h"

#include <QAbstractButton>

namespace systole {

/// A button with an optional icon and key hint. It is never a dialog's default: Enter does not press it.
class Button : public QAbstractButton
{
    Q_OBJECT

public:
    /// Primary is filled with the accent colour, Danger has red text, and Flat has no outline. Segment is for
    /// the buttons of a SegmentSwitch.
    enum class Look { Outline, Primary, Danger, Flat, Link, Segment };

    explicit Button(const QString &text, Look look = Look::Outline, QWidget *parent = nullptr);

    /// Returns a flat, square button that shows only the icon. `meaning` is its tool tip and accessible name.
    /// `name` is its object name.
    static Button *withIcon(const QString &icon, const QString &meaning, const QString &name, int size = 28);

    void setHeight(int height);
    void setLeadingIcon(const Icon &icon);
    void setTrailingIcon(const Icon &icon);
    /// Shows `hint`, such as "Esc", on the button. It does not set a shortcut.
    void setKeyHint(const QString &hint);
    /// Shows `code` after the button's text, in the code font.
    void setCode(const QString &code);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    TextSpans spans() const;
    ColourRole textToken() const;

    Look m_look;
    int m_height = 28;
    Icon m_leadingIcon;
    Icon m_trailingIcon;
    QString m_keyHint;
    QString m_code;
};

} // namespace systole
