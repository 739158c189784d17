#pragma once

#include "core/workspace/ChangeSet.h"
#include "ui/theme/Theme.h"

#include <QDateTime>
#include <QIcon>
#include <QPainter>

namespace systole {

struct TextRange {
    int start = 0;
    int length = 0;
    bool operator==(const TextRange &) const = default;
};

/// One of resources/icons, in a colour.
struct Icon {
    QString name;
    Token token = &Theme::muted;
    int size = 14;

    QPixmap pixmap(qreal pixelRatio) const;
    void paint(QPainter &painter, const QRectF &centredIn) const;
    bool operator==(const Icon &) const = default;
};

/// A piece of a line: an icon, text, or both. The text is never markup.
struct Run {
    QString text;
    QFont font = uiFont();
    Token token = &Theme::text;
    int gap = 8; ///< To the run before.
    int minWidth = 0;
    Icon icon;
    Qt::TextElideMode elision = Qt::ElideRight;

    static Run of(const Icon &icon, int gap = 8) { return {.gap = gap, .icon = icon}; }
    static Run hint(const QString &text, int gap = 8) { return {text, uiFont(12), &Theme::faint, gap}; }
    qreal width() const;
};
using Runs = QList<Run>;

/// "+8 -4"
Runs countRuns(const LineCounts &counts);

qreal widthOf(const Runs &runs);
QString textOf(const Runs &runs);

/// Paints `left` from the left of `rect` and `right` up to its right. The widest on the left gives way.
void paintRuns(QPainter &painter, const QRectF &rect, const Runs &left, const Runs &right = {});

void paintBox(QPainter &painter, const QRectF &rect, Token fill, Token border = nullptr, qreal radius = 0);

/// `text` with a visible stand-in for each character that shows nothing, or reorders its neighbours. Each
/// position stays what it was. Tabs and line feeds stay.
QString withInvisiblesShown(QString text);

/// Qt takes a tool tip for HTML if it looks like it.
QString plainToolTip(const QString &text);

QString withHomeAsTilde(const QString &path);

/// The time if it is today, else the date.
QString momentText(const QDateTime &time);

/// "4 ms", "0.8 s", "3 min"
QString durationText(Milliseconds duration);

} // namespace systole
