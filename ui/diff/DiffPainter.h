#pragma once

#include "ui/diff/DiffRows.h"
#include "ui/diff/HunkState.h"
#include "ui/highlight/HighlightProtocol.h"
#include "ui/widgets/TextRange.h"

#include <QCoreApplication>
#include <QPainter>

namespace systole {

enum class HunkButton { Accept, Reject, Edit };

/// Draws the rows of one file's diff.
class DiffPainter
{
    Q_DECLARE_TR_FUNCTIONS(DiffView)

public:
    struct Focus {
        bool isInHunk = false; ///< True if the row belongs to the current hunk.
        std::optional<DiffLine> line; ///< The line under the cursor, which may be in another row.
    };

    DiffPainter(const FileChange &change, DiffStyle style);

    const FileChange &change() const { return m_change; }
    void setStyle(DiffStyle style);
    void setColours(Side side, const highlighting::Colours &colours);

    static int heightOf(const DiffRow &row);

    /// Returns how many characters fit in a row of a view that is `width` pixels wide.
    int columnsIn(int width) const;

    /// Returns the part of `row` that holds the text of `side`.
    QRect textArea(const QRect &row, Side side) const;

    static QRect buttonRect(const QRect &header, HunkButton button);

    void paint(QPainter &painter, const QRect &rect, const DiffRow &row, HunkState state,
               const Focus &focus) const;

private:
    struct Cell {
        Side side;
        int line;
        int hunk; ///< DiffRow::none for an unchanged line.
        bool rejected;
        LinePiece piece;
        bool restIsLeftOut;
        bool isCurrent;
    };

    int counterpart(const Cell &cell) const;
    QString lineEndNote(const Cell &cell) const;
    QList<TextRange> changedWordsOf(const Cell &cell) const;
    int gutterWidth() const;
    void paintHeader(QPainter &painter, const QRect &rect, int hunk, HunkState state, bool isCurrent) const;
    void paintNumber(QPainter &painter, const QRect &rect, int column, const Cell &cell) const;
    void paintCell(QPainter &painter, const QRect &rect, const Cell &cell) const;
    void paintText(QPainter &painter, const QRect &rect, const Cell &cell) const;

    FileChange m_change;
    DiffStyle m_style = DiffStyle::Compact;
    highlighting::Colours m_beforeColours;
    highlighting::Colours m_afterColours;
    qreal m_characterWidth;
    int m_numberWidth = 0;
};

} // namespace systole
