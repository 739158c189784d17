#include "ui/theme/Widgets.h"

#include "ui/theme/Box.h"

#include <QKeyEvent>
#include <QtMath>

namespace systole {
namespace {

template <typename Layout>
Layout *makeLayout(QWidget *parent, const QMargins &margins, int spacing)
{
    auto *layout = new Layout(parent);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

RunLabel::RunLabel(const Runs &left, const Runs &right, QWidget *parent)
    : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setRuns(left, right);
}

void RunLabel::setRuns(const Runs &left, const Runs &right)
{
    m_left = left;
    m_right = right;
    setAccessibleName(text());
    updateGeometry();
    update();
}

QSize RunLabel::sizeHint() const
{
    const int gap = m_left.isEmpty() || m_right.isEmpty() ? 0 : 12;
    return QSize(qCeil(widthOf(m_left + m_right)) + gap, lineHeight).grownBy(contentsMargins());
}

void RunLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintRuns(painter, contentsRect(), m_left, m_right);
}

TextLabel::TextLabel(const QString &text, const QFont &font, Token token, QWidget *parent)
    : QLabel(parent)
    , m_token(token)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setFont(font);
    setWordWrap(true);
}

void TextLabel::setToken(Token token)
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

Surface::Surface(Token fill, Qt::Edges lines, QWidget *parent)
    : QWidget(parent)
    , m_fill(fill)
    , m_lines(lines)
{
}

void Surface::setBox(Token fill, Token border, int radius)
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
    auto *box = new Surface(nullptr);
    box->setBox(&Theme::panel, &Theme::border, 6);
    row(box, margins)->addWidget(content);
    return box;
}

QHBoxLayout *row(QWidget *parent, const QMargins &margins, int spacing)
{
    return makeLayout<QHBoxLayout>(parent, margins, spacing);
}

QVBoxLayout *column(QWidget *parent, const QMargins &margins, int spacing)
{
    return makeLayout<QVBoxLayout>(parent, margins, spacing);
}

void clear(QLayout &layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (QWidget *widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

void mendTabOrder(QWidget &container)
{
    const auto takesFocus = [](const QWidget *widget) {
        return widget->focusPolicy() != Qt::NoFocus && !widget->focusProxy();
    };
    QWidget *previous = container.previousInFocusChain();
    while (previous != &container && (!takesFocus(previous) || container.isAncestorOf(previous)))
        previous = previous->previousInFocusChain();
    for (QWidget *child : container.findChildren<QWidget *>()) {
        if (takesFocus(child))
            QWidget::setTabOrder(std::exchange(previous, child), child);
    }
}

bool isEnter(const QKeyEvent &event)
{
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

QHBoxLayout *addBar(QBoxLayout *to, int height, Qt::Edge line, Token fill)
{
    auto *bar = new Surface(fill, line);
    bar->setFixedHeight(height);
    to->addWidget(bar);
    return row(bar, {16, 0, 16, 0}, 8);
}

} // namespace systole
