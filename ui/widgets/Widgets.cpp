#include "ui/widgets/Widgets.h"

#include "ui/widgets/Box.h"
#include "ui/widgets/Layouts.h"

#include <QPlainTextEdit>
#include <QtMath>

namespace systole {

SpanLabel::SpanLabel(const TextSpans &left, const TextSpans &right, QWidget *parent)
    : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setSpans(left, right);
}

void SpanLabel::setSpans(const TextSpans &left, const TextSpans &right)
{
    m_left = left;
    m_right = right;
    setAccessibleName(text());
    updateGeometry();
    update();
}

QSize SpanLabel::sizeHint() const
{
    const int gap = m_left.isEmpty() || m_right.isEmpty() ? 0 : 12;
    return QSize(qCeil(widthOf(m_left + m_right)) + gap, lineHeight).grownBy(contentsMargins());
}

void SpanLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintSpans(painter, contentsRect(), m_left, m_right);
}

TextLabel::TextLabel(const QString &text, const QFont &font, ColourRole token, QWidget *parent)
    : QLabel(parent)
    , m_token(token)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setFont(font);
    setWordWrap(true);
}

void TextLabel::setToken(ColourRole token)
{
    m_token = token;
    update();
}

void TextLabel::paintEvent(QPaintEvent *event)
{
    if (QPalette tinted = palette(); tinted.color(QPalette::WindowText) != colour(m_token)) {
        tinted.setColor(QPalette::WindowText, colour(m_token));
        setPalette(tinted);
    }
    QLabel::paintEvent(event);
}

Surface::Surface(ColourRole fill, Qt::Edges lines, QWidget *parent)
    : QWidget(parent)
    , m_fill(fill)
    , m_lines(lines)
{
}

Surface::Surface(ColourRole fill, ColourRole border, int radius, QWidget *parent)
    : QWidget(parent)
    , m_fill(fill)
    , m_border(border)
    , m_radius(radius)
{
}

void Surface::setBox(ColourRole fill, ColourRole border, int radius)
{
    m_fill = fill;
    m_border = border;
    m_radius = radius;
    update();
}

void Surface::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), m_fill, m_border, m_radius);
    const QColor line = colour(&Theme::border);
    if (m_lines & Qt::TopEdge)
        painter.fillRect(0, 0, width(), 1, line);
    if (m_lines & Qt::BottomEdge)
        painter.fillRect(0, height() - 1, width(), 1, line);
    if (m_lines & Qt::RightEdge)
        painter.fillRect(width() - 1, 0, 1, height(), line);
}

Surface *boxed(QWidget *content, const QMargins &margins)
{
    auto *box = new Surface(&Theme::panel, &Theme::border, 6);
    row(box, margins)->addWidget(content);
    return box;
}

QPlainTextEdit *makeOutputView(const QString &name)
{
    auto *view = new QPlainTextEdit;
    view->setObjectName(name);
    view->setReadOnly(true);
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view->setFont(codeFont(11));
    return view;
}

} // namespace systole
