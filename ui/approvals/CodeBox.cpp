#include "ui/approvals/CodeBox.h"

#include "ui/highlight/Highlighter.h"
#include "ui/highlight/SyntaxColours.h"
#include "ui/widgets/Box.h"
#include "ui/widgets/DisplayText.h"

#include <QTextBlock>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxVisibleLines = 10;
constexpr int markPadding = 4;

} // namespace

CodeBox::CodeBox(const QString &text, int width, QWidget *parent)
    : QPlainTextEdit(withInvisiblesShown(text), parent)
{
    setReadOnly(true);
    setFont(codeFont(13));
    setWordWrapMode(QTextOption::WrapAnywhere);
    document()->setDocumentMargin(markPadding);
    const QFontMetrics metrics(font());
    for (const QString &line : toPlainText().split(u'\n'))
        m_lines += 1 + metrics.size(Qt::TextExpandTabs, line, int(tabStopDistance())).width() / width;
    setFixedHeight(std::min(m_lines, maxVisibleLines) * (metrics.lineSpacing() + 1) + 2 * markPadding + 2);
}

std::optional<int> CodeBox::overflow() const
{
    return m_lines > maxVisibleLines ? std::optional(m_lines) : std::nullopt;
}

void CodeBox::colourAsShell(Highlighter &highlighter)
{
    highlighter.request(
        this, 0, {.language = u"bash"_s, .text = toPlainText()},
        [this](const highlighting::Colours &colours) { applySyntaxColours(*document(), colours); });
}

void CodeBox::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QPointF origin = blockBoundingGeometry(block).topLeft() + contentOffset();
        if (origin.y() > height())
            break;
        for (int number = 0; number < block.layout()->lineCount(); ++number) {
            const QTextLine line = block.layout()->lineAt(number);
            for (const TextRange &mark : std::as_const(m_marks)) {
                const int start = std::max(mark.start - block.position(), line.textStart());
                const int end = std::min(mark.start + mark.length - block.position(),
                                         line.textStart() + line.textLength());
                const QRectF box(
                    QPointF(line.cursorToX(start) - markPadding + 1, line.y() - 1),
                    QPointF(line.cursorToX(end) + markPadding - 1, line.y() + line.height() + 1));
                if (start < end)
                    paintBox(painter, box.translated(origin).toRect(), &Theme::amberBg, &Theme::amberLine, 4);
            }
        }
    }
    painter.end();
    QPlainTextEdit::paintEvent(event);
}

} // namespace systole
