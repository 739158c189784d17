#include "ui/chat/RowLayout.h"

#include "ui/chat/ChatSearch.h"
#include "ui/widgets/Box.h"

namespace systole {
namespace {

/// The most search matches highlighted in a paragraph. Qt draws the paragraph again for each highlight.
constexpr qsizetype maxMarks = 20;

QTextCharFormat formatOf(const TextStyle &style, const QFont &base)
{
    QTextCharFormat format;
    if (style.code)
        format.setFont(codeFont(base.pixelSize() - 1));
    if (style.bold)
        format.setFontWeight(QFont::DemiBold);
    if (style.italic)
        format.setFontItalic(true);
    if (style.struck)
        format.setFontStrikeOut(true);
    if (style.isLink())
        format.setForeground(colour(&Theme::accent));
    return format;
}

std::unique_ptr<QTextLayout> layOut(const StyledText &text, qreal width, RowLayout::TextOptions options)
{
    options.font = zoomed(options.font);
    options.lineHeight = zoomed(options.lineHeight);
    auto layout =
        std::make_unique<QTextLayout>(QString(text.text).replace(u'\n', QChar::LineSeparator), options.font);
    QList<QTextLayout::FormatRange> formats = options.formats;
    for (const StyledText::Span &span : text.spans)
        formats.append({span.start, span.length, formatOf(span.style, options.font)});
    layout->setFormats(formats);

    const QFontMetricsF metrics(options.font);
    QTextOption option(options.alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTabStopDistance(4 * metrics.horizontalAdvance(u' '));
    layout->setTextOption(option);
    layout->setCacheEnabled(true);

    // Baselines lie on a fixed grid, even if a line mixes fonts.
    const qreal baseline = std::round((options.lineHeight + metrics.capHeight()) / 2);
    layout->beginLayout();
    for (QTextLine line = layout->createLine(); line.isValid(); line = layout->createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, line.lineNumber() * options.lineHeight + baseline - line.ascent()});
    }
    layout->endLayout();
    return layout;
}

} // namespace

void RowLayout::addBox(const QRectF &rect, ColourRole fill, ColourRole border, qreal radius)
{
    m_boxes.append({rect, fill, border, radius});
}

void RowLayout::addSpans(const QRectF &rect, const TextSpans &left, const TextSpans &right)
{
    Line &line = m_lines.emplace_back(Line{rect, left, right});
    for (TextSpans *spans : {&line.left, &line.right}) {
        for (TextSpan &span : *spans)
            span.font = zoomed(span.font);
    }
}

void RowLayout::addAction(const QRectF &rect, const RowAction &action)
{
    m_controls.append({rect, action});
}

int RowLayout::addText(QPointF topLeft, qreal width, const StyledText &text, const TextOptions &options)
{
    if (!m_paragraphs.empty())
        m_text += u'\n';
    auto layout = layOut(text, width, options);
    const int height = layout->lineCount() * zoomed(options.lineHeight);
    m_paragraphs.push_back(
        {std::move(layout), QRectF(topLeft, QSizeF(width, height)), options.token, int(m_text.size())});
    m_text += text.text;
    decorateSpans(m_paragraphs.back(), text);
    return height;
}

qreal RowLayout::naturalWidth(const StyledText &text, const QFont &font)
{
    constexpr qreal plentyOfRoom = 100'000;
    return std::ceil(layOut(text, plentyOfRoom, {.font = font})->lineAt(0).naturalTextWidth()) + 1;
}

void RowLayout::decorateSpans(const Paragraph &paragraph, const StyledText &text)
{
    const QTextLayout &layout = *paragraph.layout;
    const qreal pitch = paragraph.rect.height() / layout.lineCount();
    for (const StyledText::Span &span : text.spans) {
        if (!span.style.code && !span.style.isLink())
            continue;
        const int end = span.start + span.length;
        for (int number = layout.lineForTextPosition(span.start).lineNumber();
             number < layout.lineCount() && layout.lineAt(number).textStart() < end; ++number) {
            const QTextLine line = layout.lineAt(number);
            const qreal left = line.cursorToX(std::max(span.start, line.textStart()));
            const qreal right = line.cursorToX(std::min(end, line.textStart() + line.textLength()));
            const QRectF rect = QRectF(left, number * pitch, right - left, pitch)
                                    .normalized()
                                    .translated(paragraph.rect.topLeft());
            if (span.style.code)
                m_chips.append({rect.adjusted(-2, 1, 2, -1), &Theme::raised, nullptr, 4});
            if (!span.style.link.isEmpty())
                addAction(rect, OpenLink{span.style.link});
            else if (span.style.place)
                addAction(rect, *span.style.place);
        }
    }
}

int RowLayout::offsetAt(QPointF point) const
{
    const Paragraph *nearest = nullptr;
    for (const Paragraph &paragraph : m_paragraphs) {
        const bool besideNearest = nearest && nearest->rect.top() == paragraph.rect.top();
        if (paragraph.rect.top() <= point.y() && (!besideNearest || paragraph.rect.left() <= point.x()))
            nearest = &paragraph;
    }
    if (!nearest)
        return 0;
    const QTextLayout &layout = *nearest->layout;
    const QPointF local = point - nearest->rect.topLeft();
    const int line = int(local.y() * layout.lineCount() / nearest->rect.height());
    return nearest->offset
        + (line < layout.lineCount() ? layout.lineAt(line).xToCursor(local.x()) : layout.text().size());
}

qreal RowLayout::topOf(int offset) const
{
    const auto after = std::ranges::upper_bound(m_paragraphs, offset, {}, &Paragraph::offset);
    if (after == m_paragraphs.begin())
        return 0;
    const Paragraph &paragraph = *std::prev(after);
    const QTextLine line = paragraph.layout->lineForTextPosition(offset - paragraph.offset);
    return paragraph.rect.top() + (line.isValid() ? line.y() : 0);
}

bool RowLayout::hasTextAt(QPointF point) const
{
    return std::ranges::any_of(
        m_paragraphs, [point](const Paragraph &paragraph) { return paragraph.rect.contains(point); });
}

std::optional<RowAction> RowLayout::actionAt(QPointF point) const
{
    const auto found = std::ranges::find_if(
        m_controls, [point](const Control &control) { return control.rect.contains(point); });
    return found == m_controls.end() ? std::nullopt : std::optional(found->action);
}

void RowLayout::paint(QPainter &painter, int selectionStart, int selectionEnd, const QString &phrase) const
{
    for (const Box &box : m_boxes + m_chips)
        paintBox(painter, box.rect, box.fill, box.border, box.radius);
    for (const Line &line : m_lines)
        paintSpans(painter, line.rect, line.left, line.right);

    QTextCharFormat selected;
    selected.setBackground(colour(&Theme::accent));
    selected.setForeground(colour(&Theme::onAccent));
    QTextCharFormat marked;
    marked.setBackground(colour(&Theme::amberLine));
    marked.setForeground(colour(&Theme::text));
    for (const Paragraph &paragraph : m_paragraphs) {
        QList<QTextLayout::FormatRange> ranges;
        for (const qsizetype offset : offsetsOf(phrase, paragraph.layout->text()).mid(0, maxMarks))
            ranges.append({int(offset), int(phrase.size()), marked});
        const int start = std::max(0, selectionStart - paragraph.offset);
        const int end = std::min<qsizetype>(paragraph.layout->text().size(), selectionEnd - paragraph.offset);
        if (start < end)
            ranges.append({start, end - start, selected});
        painter.setPen(colour(paragraph.token));
        paragraph.layout->draw(&painter, paragraph.rect.topLeft(), ranges);
    }
}

} // namespace systole
