#include "ui/widgets/TextSpan.h"

#include "core/base/Text.h"
#include "ui/widgets/DisplayText.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int iconGap = 6;
constexpr qsizetype maxSpanLength = 400;

QString asOneLine(const QString &text)
{
    return withInvisiblesShown(abridged(text, maxSpanLength)).replace(u'\n', u"↵ "_s).replace(u'\t', u' ');
}

qreal iconWidth(const TextSpan &span)
{
    return span.icon.name.isEmpty() ? 0 : span.icon.size + (span.text.isEmpty() ? 0 : iconGap);
}

void paintSpan(QPainter &painter, const QRectF &rect, const TextSpan &span, qreal baseline)
{
    if (!span.icon.name.isEmpty())
        span.icon.paint(painter, {rect.left(), rect.top(), qreal(span.icon.size), rect.height()});
    const qreal room = rect.width() - iconWidth(span) + 1;
    painter.setFont(span.font);
    painter.setPen(colour(span.token));
    painter.drawText(QPointF(rect.left() + iconWidth(span), baseline),
                     QFontMetricsF(span.font).elidedText(asOneLine(span.text), span.elision, room));
}

void paintLeftAligned(QPainter &painter, const QRectF &rect, const TextSpans &spans)
{
    if (spans.isEmpty())
        return;
    const TextSpan *widest = &*std::ranges::max_element(spans, {}, &TextSpan::width);
    const qreal excess = std::max(0.0, widthOf(spans) - rect.width());
    const qreal baseline = std::round(rect.center().y() + QFontMetricsF(widest->font).capHeight() / 2);
    qreal x = rect.left() - spans.first().gap;
    for (const TextSpan &span : spans) {
        x += span.gap;
        const qreal width =
            std::min(std::max(0.0, span.width() - (&span == widest ? excess : 0)), rect.right() - x);
        if (width > 0)
            paintSpan(painter, {x, rect.top(), width, rect.height()}, span, baseline);
        x += width;
    }
}

} // namespace

qreal TextSpan::width() const
{
    return std::max<qreal>(minWidth,
                           iconWidth(*this) + QFontMetricsF(font).horizontalAdvance(asOneLine(text)));
}

TextSpans countSpans(const LineCounts &counts)
{
    return {{u"+%1"_s.arg(counts.added), codeFont(), &Theme::green},
            {u"-%1"_s.arg(counts.removed), codeFont(), &Theme::red, 6}};
}

qreal widthOf(const TextSpans &spans)
{
    qreal width = spans.isEmpty() ? 0 : -spans.first().gap;
    for (const TextSpan &span : spans)
        width += span.gap + span.width();
    return width;
}

QString textOf(const TextSpans &spans)
{
    QStringList texts;
    for (const TextSpan &span : spans) {
        if (!span.text.isEmpty())
            texts.append(span.text);
    }
    return texts.join(u' ');
}

void paintSpans(QPainter &painter, const QRectF &rect, const TextSpans &left, const TextSpans &right)
{
    const qreal rightWidth = std::min(widthOf(right), left.isEmpty() ? rect.width() : rect.width() * 0.6);
    paintLeftAligned(painter, rect.adjusted(0, 0, right.isEmpty() ? 0 : -rightWidth - 12, 0), left);
    paintLeftAligned(painter, rect.adjusted(rect.width() - rightWidth, 0, 0, 0), right);
}

} // namespace systole
