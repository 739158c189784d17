#pragma once

#include "ui/diff/DiffFile.h"
#include "ui/highlight/HighlightProtocol.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/TextRange.h"

#include <QCoreApplication>
#include <QPainter>
#include <QTextLayout>

namespace systole {

/// Draws the lines and folds of one file's diff.
class DiffPainter
{
    Q_DECLARE_TR_FUNCTIONS(DiffView)

public:
    /// What to point out in a row. The lines may be in other rows.
    struct Marks {
        std::optional<DiffLine> line; ///< The line under the cursor.
        QString sought;
        std::optional<std::pair<DiffLine, TextRange>> match; ///< The current occurrence of `sought`.
        Side selectedSide = Side::After;
        TextRange selected;
        QList<MovedLines> moves;
    };

    DiffPainter(const FileChange &change, DiffStyle style);

    const FileChange &change() const { return m_change; }
    void setStyle(DiffStyle style);
    void setColours(Side side, const highlighting::Colours &colours);

    /// Returns how many characters fit in a row of a view that is `width` pixels wide.
    int columnsIn(int width) const;

    /// Returns the part of `row` that holds the text of `side`.
    QRect textArea(const QRect &row, Side side) const;

    /// Returns the offset in the line of `side` that is nearest to `x`. The row must show a piece of that
    /// line.
    int offsetAt(const QRect &rect, const DiffRow &row, Side side, int x) const;

    void paint(QPainter &painter, const QRect &rect, const DiffRow &row, const HunkState &state,
               const Marks &marks) const;

private:
    struct Cell {
        Side side;
        int line;
        int hunk; ///< DiffRow::none for an unchanged line.
        bool rejected;
        LinePiece piece;
        bool restIsLeftOut;
        bool isCurrent;
        const Marks &marks;
    };

    static const MovedLines *moveOf(const Cell &cell);
    int counterpart(const Cell &cell) const;
    QString lineEndNote(const Cell &cell) const;
    QList<TextRange> changedWordsOf(const Cell &cell) const;
    int gutterWidth() const;
    QTextLine layOut(QTextLayout &layout) const;
    QList<std::pair<TextRange, ColourRole>> backgroundsOf(const Cell &cell) const;
    void paintNumber(QPainter &painter, const QRect &rect, int column, const Cell &cell) const;
    void paintCell(QPainter &painter, const QRect &rect, const Cell &cell) const;
    void paintText(QPainter &painter, const QRect &rect, const Cell &cell) const;

    FileChange m_change;
    DiffStyle m_style = DiffStyle::Compact;
    highlighting::Colours m_beforeColours;
    highlighting::Colours m_afterColours;
    qreal m_characterWidth = 0;
    int m_numberWidth = 0;
};

} // namespace systole
