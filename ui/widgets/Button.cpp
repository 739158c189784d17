#include "ui/widgets/Button.h"

#include "ui/widgets/Box.h"
#include "ui/widgets/DisplayText.h"

#include <QtMath>

namespace systole {

Button::Button(const QString &text, Look look, QWidget *parent)
    : QAbstractButton(parent)
    , m_look(look)
{
    setText(text);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

Button *Button::withIcon(const QString &icon, const QString &meaning, const QString &name, int size)
{
    auto *button = new Button({}, Look::Flat);
    button->setObjectName(name);
    button->setHeight(size);
    button->setLeadingIcon({icon, &Theme::muted, size < 24 ? 12 : size < 28 ? 14 : 16});
    button->setAccessibleName(meaning);
    button->setToolTip(plainToolTip(meaning));
    return button;
}

void Button::setHeight(int height)
{
    m_height = height;
    updateGeometry();
}

void Button::setLeadingIcon(const Icon &icon)
{
    m_leadingIcon = icon;
    updateGeometry();
    update();
}

void Button::setTrailingIcon(const Icon &icon)
{
    m_trailingIcon = icon;
    updateGeometry();
}

void Button::setKeyHint(const QString &hint)
{
    m_keyHint = hint;
    updateGeometry();
}

void Button::setCode(const QString &code)
{
    m_code = code;
    setAccessibleDescription(code);
    updateGeometry();
}

QSize Button::sizeHint() const
{
    const int padding = m_look == Look::Link ? 4 : m_height > 28 ? 13 : 10;
    return {text().isEmpty() ? m_height : qCeil(widthOf(spans())) + 2 * padding, m_height};
}

void Button::paintEvent(QPaintEvent *)
{
    const bool lit = isEnabled() && (underMouse() || isDown());
    const bool outlined = m_look == Look::Outline || m_look == Look::Danger;
    ColourRole fill = lit && m_look != Look::Link ? &Theme::raised : outlined ? &Theme::bg : nullptr;
    if (m_look == Look::Primary)
        fill = isEnabled() ? &Theme::accent : &Theme::control;
    else if (m_look == Look::Segment && isChecked())
        fill = &Theme::select;
    const ColourRole focusBorder = m_look == Look::Primary ? &Theme::text : &Theme::accent;

    QPainter painter(this);
    painter.setOpacity(!isEnabled() ? 0.45 : m_look == Look::Primary && lit ? 0.88 : 1);
    paintBox(painter, rect(), fill,
             hasFocus()     ? focusBorder
                 : outlined ? &Theme::control
                            : nullptr,
             m_height < 28 ? 4 : 6);
    const TextSpans content = spans();
    const qreal margin = std::max(0.0, (width() - widthOf(content)) / 2);
    paintSpans(painter, QRectF(rect()).adjusted(margin, 0, 0, 0), content);
}

TextSpans Button::spans() const
{
    const bool quiet = m_look == Look::Flat || m_look == Look::Link || m_look == Look::Segment;
    const QFont::Weight weight = m_look == Look::Primary ? QFont::DemiBold
        : quiet && m_look != Look::Segment               ? QFont::Normal
                                                         : QFont::Medium;
    TextSpans content{{.text = text(),
                       .font = uiFont(m_height > 28 ? 13 : 12, weight),
                       .token = textToken(),
                       .icon = m_leadingIcon}};
    if (!m_code.isEmpty())
        content.append({m_code, codeFont(), textToken()});
    if (!m_keyHint.isEmpty())
        content.append({m_keyHint, uiFont(11), m_look == Look::Primary ? textToken() : &Theme::faint});
    if (!m_trailingIcon.name.isEmpty())
        content.append(TextSpan::of(m_trailingIcon, 4));
    return content;
}

ColourRole Button::textToken() const
{
    switch (m_look) {
    case Look::Primary:
        return isEnabled() ? &Theme::onAccent : &Theme::text;
    case Look::Danger:
        return &Theme::red;
    case Look::Link:
        return &Theme::accent;
    case Look::Flat:
    case Look::Segment:
        return isChecked() ? &Theme::accent : &Theme::muted;
    case Look::Outline:
        break;
    }
    return &Theme::text;
}

} // namespace systole
