#pragma once

#include "ui/highlight/HighlightProtocol.h"
#include "ui/review/DiffRows.h"
#include "ui/theme/Painting.h"

#include <QCoreApplication>

namespace systole {

/// Draws the rows of one file's diff.
class DiffPainter
{
    Q_DECLARE_TR_FUNCTIONS(DiffView)

public:
    enum class Side { Before, After };

    struct HunkState {
        bool accepted = true;
        bool current = false;
    };

    DiffPainter(const FileChange &change, DiffStyle style);

    const FileChange &change() const { return m_change; }
    void setColours(Side side, const highlighting::Colours &colours);

    static int heightOf(const DiffRow &row);

    /// How many characters fit in a row of a view `width` wide.
    int columnsIn(int width) const;

    /// A header's two buttons.
    static QRect acceptButton(const QRect &header);
    static QRect rejectButton(const QRect &header);

    void paint(QPainter &painter, const QRect &rect, const DiffRow &row, HunkState state) const;

private:
    struct Cell {
        Side side;
        int line;
        int hunk; ///< DiffRow::none for an unchanged line.
        bool rejected;
        LinePiece piece;
        bool restIsLeftOut;
    };

    const QByteArrayList &linesOf(Side side) const;
    int counterpart(const Cell &cell) const;
    QString lineEndNote(const Cell &cell) const;
    QList<TextRange> changedWordsOf(const Cell &cell) const;
    int gutterWidth() const;
    void paintHeader(QPainter &painter, const QRect &rect, int hunk, HunkState state) const;
    void paintNumber(QPainter &painter, const QRect &rect, int column, const Cell &cell) const;
    void paintCell(QPainter &painter, const QRect &rect, const Cell &cell) const;
    void paintText(QPainter &painter, const QRect &rect, const Cell &cell) const;

    FileChange m_change;
    DiffStyle m_style;
    highlighting::Colours m_beforeColours;
    highlighting::Colours m_afterColours;
    qreal m_characterWidth;
    int m_numberWidth;
};

} // namespace systole
