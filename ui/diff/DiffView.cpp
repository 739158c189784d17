#include "ui/diff/DiffView.h"

#include "ui/diff/ChangeText.h"
#include "ui/diff/DiffText.h"
#include "ui/highlight/Highlighter.h"

#include <QFileInfo>
#include <QPaintEvent>
#include <QScrollBar>

namespace systole {
namespace {

constexpr QMargins insetMargins(0, 8, 16, 8);
constexpr int minCommentWidth = 400;

using Kind = DiffRow::Kind;

DiffLine firstLineOf(const Hunk &hunk)
{
    const Side side = hunk.after.count > 0 || hunk.before.count == 0 ? Side::After : Side::Before;
    return {side, hunk.on(side).start};
}

int heightOf(const DiffRow &row)
{
    switch (row.kind) {
    case Kind::FileHeader:
    case Kind::Header:
        return DiffHeaders::height;
    case Kind::Fold:
    case Kind::HiddenHunk:
        return 24;
    case Kind::Inset:
        return 0; // The height comes from the inset's widget.
    case Kind::Context:
    case Kind::Change:
        break;
    }
    return textLineHeight();
}

} // namespace

DiffView::DiffView(DiffStyle style, Highlighter &highlighter, QWidget *parent)
    : RowView(parent)
    , m_highlighter(highlighter)
    , m_layout(style)
    , m_stickyHeader(new QWidget(viewport()))
{
    setAccessibleName(tr("Diff"));
    verticalScrollBar()->setSingleStep(lineHeight);
    m_stickyHeader->hide();
    m_stickyHeader->setCursor(Qt::PointingHandCursor);
    m_stickyHeader->installEventFilter(this);
}

void DiffView::setChange(const std::optional<FileChange> &change)
{
    const bool hasLines =
        change && (diffStyle() != DiffStyle::Compact || countLines(change->hunks()) != LineCounts());
    m_caption = change && !hasLines ? describeChange(*change) : QString();
    setAccessibleDescription(m_caption);
    setFiles(hasLines ? QList<DiffFile>{{*change}} : QList<DiffFile>());
}

void DiffView::setFiles(const QList<DiffFile> &files)
{
    for (const Inset &former : std::exchange(m_insets, {}))
        former.widget->hide();
    m_layout.setFiles(files);
    m_colourRequests.clear();
    m_begunHunks.clear();
    m_bottoms.clear();
    m_current = {0, DiffRow::none};
    m_currentLine.reset();
    m_selection = {};
    rebuildRows();
    verticalScrollBar()->setValue(0);
}

QList<DiffFile> DiffView::files() const
{
    QList<DiffFile> all;
    for (int file = 0; file < m_layout.fileCount(); ++file)
        all.append(m_layout.file(file));
    return all;
}

void DiffView::updateChange(int file, const FileChange &change)
{
    m_layout.setChange(file, change);
    m_colourRequests.remove(file);
    m_match.reset();
    rebuildRows();
    if (m_current.file == file && m_current.hunk != DiffRow::none)
        m_currentLine = firstLineOf(change.hunks().value(m_current.hunk));
}

void DiffView::setDiffStyle(DiffStyle style)
{
    m_layout.setStyle(style);
    rebuildRows();
    setCurrentHunk(m_current.hunk, m_current.file);
}

void DiffView::setHunkStates(int file, const QList<HunkState> &states)
{
    m_layout.setStates(file, states);
    viewport()->update();
}

void DiffView::setHiddenHunks(const QList<QSet<int>> &hidden)
{
    for (int file = 0; file < hidden.size(); ++file) {
        if (m_layout.file(file).hiddenHunks != hidden[file])
            m_layout.editFile(file).hiddenHunks = hidden[file];
    }
    rebuildRows();
}

void DiffView::setMoves(const QList<QList<MovedLines>> &moves)
{
    for (int file = 0; file < moves.size(); ++file)
        m_layout.setMoves(file, moves[file]);
    viewport()->update();
}

void DiffView::setCollapsed(int file, bool isCollapsed)
{
    if (isCollapsed == this->isCollapsed(file))
        return;
    m_layout.editFile(file).isCollapsed = isCollapsed;
    rebuildRows();
    if (const qsizetype header = m_layout.firstRowOf(file); isCollapsed && header < rows().size())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(0, rowRect(header).top()));
}

void DiffView::setCurrentHunk(int hunk, int file)
{
    const bool isOtherFile = std::exchange(m_current, {file, hunk}).file != file;
    if (file >= m_layout.fileCount() || hunk == DiffRow::none)
        return;
    QRect extent;
    for (qsizetype row = m_layout.firstRowOf(file); row < m_layout.firstRowOf(file + 1); ++row) {
        if (rows().at(row).hunk == hunk || isCollapsed(file))
            extent |= rowRect(row);
    }
    if (!extent.isNull())
        reveal(extent);

    if (isOtherFile || rows().value(currentRow()).hunk != hunk)
        m_currentLine = firstLineOf(m_layout.file(file).change.hunks().value(hunk));
    announceCurrentRow();
    viewport()->update();
}

void DiffView::toggleFolds()
{
    QSet<int> &open = m_layout.editFile(m_current.file).openFolds;
    const qsizetype wereOpen = open.size();
    for (const DiffRow &row : rows()) {
        if (row.kind == Kind::Fold && row.file == m_current.file)
            open.insert(row.before);
    }
    if (open.size() == wereOpen)
        open.clear();
    rebuildRows();
    setCurrentHunk(m_current.hunk, m_current.file);
}

void DiffView::showMatch(const QString &phrase, const std::optional<DiffMatch> &match)
{
    m_sought = phrase;
    m_match = match;
    viewport()->update();
    if (!match)
        return;
    setCollapsed(match->hunk.file, false);
    const auto [side, line] = match->line;
    qsizetype row =
        m_layout.findRow(match->hunk.file, [&](const DiffRow &each) { return each.shows({side, line}); });
    if (row == rows().size())
        return;
    // A long line has several rows.
    while (rows().value(row + 1).shows({side, line}) && rows().at(row + 1).file == match->hunk.file
           && rows().at(row + 1).pieceOn(side).byteStart > 0
           && rows().at(row + 1).pieceOn(side).textStart <= match->range.start)
        ++row;
    reveal(rowRect(row).adjusted(0, -3 * lineHeight, 0, 3 * lineHeight));
    pointAt(row, side);
}

void DiffView::setInsets(const QList<Inset> &insets)
{
    for (const Inset &former : std::exchange(m_insets, insets)) {
        if (std::ranges::find(insets, former.widget, &Inset::widget) == insets.end())
            former.widget->hide();
    }
    rebuildRows();
}

void DiffView::focusInset(QWidget *widget)
{
    widget->setFocus();
    reveal(widget->geometry() + insetMargins);
}

void DiffView::goToInset(QWidget *widget)
{
    const DiffLayout::InsetSpot spot = std::ranges::find(m_insets, widget, &Inset::widget)->spot;
    const DiffLine line = std::get<DiffLine>(spot.place);
    setCollapsed(spot.file, false);
    const qsizetype row =
        m_layout.findRow(spot.file, [&line](const DiffRow &each) { return each.shows(line); });
    if (row == rows().size())
        return;
    reveal((widget->geometry() + insetMargins) | rowRect(row).adjusted(0, -3 * lineHeight, 0, 0));
    m_selection = {};
    pointAt(row, line.side);
}

QList<HunkIndex> DiffView::takeHunksReadToTheEnd()
{
    // A hunk that changes no line has only its header.
    const auto countsFor = [this](qsizetype index, const HunkIndex &hunk) {
        const DiffRow row = rows().value(index);
        const bool hasLines = m_layout.file(hunk.file).change.hunks().value(hunk.hunk) != Hunk();
        return HunkIndex{row.file, row.hunk} == hunk && row.kind == (hasLines ? Kind::Change : Kind::Header);
    };
    const auto isLastTowards = [&](qsizetype index, const HunkIndex &hunk, int direction) {
        // The one hunk of a renamed file has unchanged lines between its changes.
        const auto liesBetween = [&](const DiffRow &row) {
            return row.file == hunk.file
                && (row.kind == Kind::Inset || (m_layout.file(hunk.file).rename && row.kind != Kind::Change));
        };
        do
            index += direction;
        while (index >= 0 && index < rows().size() && liesBetween(rows().at(index)));
        return !countsFor(index, hunk);
    };
    QList<HunkIndex> read;
    for (qsizetype index = rowAt({0, coveredHeight()});
         index < rows().size() && rowRect(index).bottom() < viewport()->height(); ++index) {
        const HunkIndex hunk{rows().at(index).file, rows().at(index).hunk};
        if (hunk.hunk == DiffRow::none || !countsFor(index, hunk))
            continue;
        if (isLastTowards(index, hunk, -1))
            m_begunHunks.insert(hunk);
        if (isLastTowards(index, hunk, 1) && m_begunHunks.contains(hunk))
            read.append(hunk);
    }
    return read;
}

QRect DiffView::headerRect(int hunk, int file) const
{
    const qsizetype row = m_layout.findRow(
        file, [hunk](const DiffRow &each) { return each.kind == Kind::Header && each.hunk == hunk; });
    return row == rows().size() ? QRect() : rowRect(row);
}

QRect DiffView::buttonRect(const HunkIndex &hunk, HunkButton button) const
{
    return m_headers.buttonRect(headerRect(hunk.hunk, hunk.file), m_layout.file(hunk.file), hunk.hunk,
                                button);
}

QString DiffView::rowText(int row) const
{
    return describeRow(m_layout.file(rows().at(row).file), rows().at(row));
}

bool DiffView::eventFilter(QObject *watched, QEvent *event)
{
    if (watched != m_stickyHeader || rowAt({}) >= rowCount())
        return RowView::eventFilter(watched, event);
    const int file = rows().at(rowAt({})).file;
    if (event->type() == QEvent::Paint) {
        QPainter painter(m_stickyHeader);
        DiffHeaders::paintFile(painter, m_stickyHeader->rect(), m_layout.file(file));
    } else if (event->type() == QEvent::MouseButtonPress) {
        setCollapsed(file, !isCollapsed(file));
    }
    return event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
}

bool DiffView::viewportEvent(QEvent *event)
{
    // An inset has grown or shrunk.
    if (event->type() == QEvent::LayoutRequest) {
        layOutRows();
        for (const Inset &inset : std::as_const(m_insets)) {
            if (inset.widget->hasFocus())
                reveal(inset.widget->geometry() + insetMargins);
        }
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void DiffView::scrollContentsBy(int, int)
{
    placeChildren();
}

void DiffView::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    painter.fillRect(event->rect(), colour(&Theme::bg));
    paintSpans(painter, QRectF(16, 8, width() - 32, lineHeight), {TextSpan::hint(m_caption)});
    for (qsizetype index = rowAt(event->rect().topLeft());
         index < rows().size() && rowRect(index).top() <= event->rect().bottom(); ++index)
        paintRow(painter, index);
}

void DiffView::paintRow(QPainter &painter, qsizetype index)
{
    const DiffRow &row = rows().at(index);
    const DiffFile &file = m_layout.file(row.file);
    const QRect rect = rowRect(index);
    const bool isInCurrentFile = row.file == m_current.file;
    const bool isCurrent =
        isInCurrentFile && (file.isCollapsed || (row.hunk != DiffRow::none && row.hunk == m_current.hunk));
    if (row.kind == Kind::FileHeader) {
        DiffHeaders::paintFile(painter, rect, file);
    } else if (row.kind == Kind::Header) {
        m_headers.paintHunk(painter, rect, file, row.hunk, isCurrent);
    } else {
        requestColours(row.file);
        DiffPainter::Marks marks{isInCurrentFile ? m_currentLine : std::nullopt, m_sought};
        if (m_match && m_match->hunk.file == row.file)
            marks.match = {m_match->line, m_match->range};
        marks.selectedSide = m_selection.sideIn(row, diffStyle());
        marks.selected = m_selection.rangeIn(index);
        marks.moves = file.moves;
        m_layout.painter(row.file).paint(painter, rect, row, file.states.value(row.hunk), marks);
    }
    if (isCurrent)
        painter.fillRect(0, rect.top(), 2, rect.height(), colour(&Theme::accent));
}

void DiffView::resizeEvent(QResizeEvent *)
{
    rebuildRows();
}

void DiffView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::FontChange) {
        m_layout.setStyle(m_layout.style()); // This measures the font again.
        rebuildRows();
        viewport()->update();
    }
    RowView::changeEvent(event);
}

/// Only files that come into view are coloured.
void DiffView::requestColours(int file)
{
    if (m_colourRequests.contains(file))
        return;
    const int number = *m_colourRequests.insert(file, ++m_requestCount);
    const FileChange &change = m_layout.file(file).change;
    for (const Side side : {Side::After, Side::Before}) {
        const TextFile text = side == Side::After ? change.proposed() : change.base().value_or(TextFile());
        m_highlighter.request(
            this, 2 * file + std::to_underlying(side),
            {.fileName = QFileInfo(change.path()).fileName(), .text = QString::fromUtf8(text.content())},
            [this, file, side, number](const highlighting::Colours &colours) {
                if (m_colourRequests.value(file) == number) {
                    m_layout.painter(file).setColours(side, colours);
                    viewport()->update();
                }
            });
    }
}

/// Keeps the topmost file where it is on the screen, even if the files above it change their height.
void DiffView::rebuildRows()
{
    const int topFile = rows().value(rowAt({})).file;
    const auto topOfFile = [&] { return m_bottoms.value(m_layout.firstRowOf(topFile) - 1); };
    const int offset = verticalScrollBar()->value() - topOfFile();

    QList<DiffLayout::InsetSpot> spots;
    std::ranges::transform(m_insets, std::back_inserter(spots), &Inset::spot);
    if (m_layout.build(width(), spots))
        m_selection = {};
    m_insetRows.clear();
    for (int inset = 0; inset < m_insets.size(); ++inset) {
        const qsizetype row = m_layout.findRow(spots.at(inset).file,
                                               [inset](const DiffRow &each) { return each.inset == inset; });
        m_insets.at(inset).widget->setVisible(row < rows().size());
        if (row < rows().size())
            m_insetRows.append(row);
    }
    layOutRows();
    verticalScrollBar()->setValue(topOfFile() + offset);
}

void DiffView::layOutRows()
{
    m_bottoms.clear();
    int bottom = 0;
    for (const DiffRow &row : rows()) {
        m_bottoms.append(bottom += heightOf(row));
        if (row.kind == Kind::Inset) {
            const int insetBottom =
                insetRect(m_bottoms.size() - 1).bottom() + 1 + verticalScrollBar()->value();
            m_bottoms.last() = bottom = std::max(bottom, insetBottom + insetMargins.bottom());
        }
    }
    verticalScrollBar()->setPageStep(viewport()->height() - coveredHeight());
    verticalScrollBar()->setRange(0, std::max(0, bottom - viewport()->height()));
    placeChildren();
}

void DiffView::placeChildren()
{
    for (const qsizetype row : std::as_const(m_insetRows))
        m_insets.at(rows().at(row).inset).widget->setGeometry(insetRect(row));
    const qsizetype top = rowAt({});
    m_stickyHeader->setVisible(coveredHeight() > 0 && top < rows().size());
    if (!m_stickyHeader->isHidden()) {
        // The next file's header pushes this one out.
        const int end = rowRect(m_layout.firstRowOf(rows().at(top).file + 1) - 1).bottom() + 1;
        m_stickyHeader->setGeometry(0, std::min(0, end - DiffHeaders::height), viewport()->width(),
                                    DiffHeaders::height);
        m_stickyHeader->raise();
    }
    viewport()->update();
    emit viewChanged();
}

/// Returns the height at the top of the viewport that the sticky header takes.
int DiffView::coveredHeight() const
{
    return rows().value(0).kind == Kind::FileHeader ? DiffHeaders::height : 0;
}

/// Scrolls `rect` into view. If `rect` does not fit, its top is shown.
void DiffView::reveal(const QRect &rect)
{
    const int below = std::max(0, rect.bottom() + 1 - viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value()
                                  + std::min(below, rect.top() - coveredHeight()));
}

int DiffView::currentRow() const
{
    return m_layout.findRow(
        m_current.file, [this](const DiffRow &row) { return m_currentLine && row.shows(*m_currentLine); });
}

int DiffView::rowAt(QPoint point) const
{
    return std::ranges::upper_bound(m_bottoms, point.y() + verticalScrollBar()->value()) - m_bottoms.begin();
}

QRect DiffView::rowRect(int row) const
{
    const int top = m_bottoms.value(row - 1);
    return {0, top - verticalScrollBar()->value(), viewport()->width(), m_bottoms[row] - top};
}

QRect DiffView::insetRect(qsizetype row) const
{
    const Inset &inset = m_insets[rows()[row].inset];
    const auto *line = std::get_if<DiffLine>(&inset.spot.place);
    // In the split style, an editor is placed beside the lines that it replaces.
    while (!line && diffStyle() == DiffStyle::Split && rows().value(row - 1).kind == Kind::Change
           && rows()[row - 1].hunk == rows()[row].hunk)
        --row;
    QRect rect = m_layout.painter(inset.spot.file).textArea(rowRect(row), line ? line->side : Side::After);
    // Half of a narrow view is too little for prose.
    if (inset.isWide || (line && diffStyle() == DiffStyle::Split && rect.width() < minCommentWidth))
        rect = rowRect(row).adjusted(16, 0, 0, 0);
    rect.adjust(0, insetMargins.top(), -insetMargins.right(), 0);
    const QWidget *widget = inset.widget;
    rect.setHeight(widget->hasHeightForWidth() ? widget->heightForWidth(rect.width())
                                               : widget->sizeHint().height());
    return rect;
}

} // namespace systole
