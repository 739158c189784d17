#include "ui/theme/Painting.h"

#include "core/base/Files.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QLocale>
#include <QPixmapCache>
#include <QSvgRenderer>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr int iconGap = 6;
constexpr qsizetype maxRunLength = 400;

QString asOneLine(const QString &text)
{
    return withInvisiblesShown(abridged(text, maxRunLength)).replace(u'\n', u"↵ "_s).replace(u'\t', u' ');
}

qreal iconWidth(const Run &run)
{
    return run.icon.name.isEmpty() ? 0 : run.icon.size + (run.text.isEmpty() ? 0 : iconGap);
}

void paintRun(QPainter &painter, const QRectF &rect, const Run &run, qreal baseline)
{
    if (!run.icon.name.isEmpty())
        run.icon.paint(painter, {rect.left(), rect.top(), qreal(run.icon.size), rect.height()});
    const qreal room = rect.width() - iconWidth(run) + 1;
    painter.setFont(run.font);
    painter.setPen(colour(run.token));
    painter.drawText(QPointF(rect.left() + iconWidth(run), baseline),
                     QFontMetricsF(run.font).elidedText(asOneLine(run.text), run.elision, room));
}

void paintLeftAligned(QPainter &painter, const QRectF &rect, const Runs &runs)
{
    if (runs.isEmpty())
        return;
    const Run *widest = &*std::ranges::max_element(runs, {}, &Run::width);
    const qreal excess = std::max(0.0, widthOf(runs) - rect.width());
    const qreal baseline = std::round(rect.center().y() + QFontMetricsF(widest->font).capHeight() / 2);
    qreal x = rect.left() - runs.first().gap;
    for (const Run &run : runs) {
        x += run.gap;
        const qreal width =
            std::min(std::max(0.0, run.width() - (&run == widest ? excess : 0)), rect.right() - x);
        if (width > 0)
            paintRun(painter, {x, rect.top(), width, rect.height()}, run, baseline);
        x += width;
    }
}

bool isInvisible(char32_t point)
{
    switch (QChar::category(point)) {
    case QChar::Other_Control:
        return point != U'\t' && point != U'\n';
    case QChar::Other_Format:
    case QChar::Separator_Line:
    case QChar::Separator_Paragraph:
        return true;
    case QChar::Separator_Space:
        return point != U' ' && point != U'\u3000';
    default:
        // The Hangul fillers, which count as letters, and the variation selectors that can carry hidden data.
        return point == 0x3164 || point == 0xFFA0 || point == 0x115F || point == 0x1160
            || (point >= 0xE0100 && point <= 0xE01EF);
    }
}

} // namespace

QPixmap Icon::pixmap(qreal pixelRatio) const
{
    const QString tint = colour(token).name();
    const QString key = u"%1 %2 %3"_s.arg(name, tint, QString::number(size * pixelRatio));
    QPixmap result;
    if (QPixmapCache::find(key, &result))
        return result;
    result = QPixmap(QSize(size, size) * pixelRatio);
    result.fill(Qt::transparent);
    QPainter painter(&result);
    QSvgRenderer(resourceBytes(u"icons/%1.svg"_s.arg(name)).replace("currentColor", tint.toLatin1()))
        .render(&painter);
    painter.end();
    result.setDevicePixelRatio(pixelRatio);
    QPixmapCache::insert(key, result);
    return result;
}

void Icon::paint(QPainter &painter, const QRectF &centredIn) const
{
    painter.drawPixmap((centredIn.center() - QPointF(size, size) / 2).toPoint(),
                       pixmap(painter.device()->devicePixelRatio()));
}

qreal Run::width() const
{
    return std::max<qreal>(minWidth,
                           iconWidth(*this) + QFontMetricsF(font).horizontalAdvance(asOneLine(text)));
}

Runs countRuns(const LineCounts &counts)
{
    return {{u"+%1"_s.arg(counts.added), codeFont(), &Theme::green},
            {u"-%1"_s.arg(counts.removed), codeFont(), &Theme::red, 6}};
}

qreal widthOf(const Runs &runs)
{
    qreal width = runs.isEmpty() ? 0 : -runs.first().gap;
    for (const Run &run : runs)
        width += run.gap + run.width();
    return width;
}

QString textOf(const Runs &runs)
{
    QStringList texts;
    for (const Run &run : runs) {
        if (!run.text.isEmpty())
            texts.append(run.text);
    }
    return texts.join(u' ');
}

void paintRuns(QPainter &painter, const QRectF &rect, const Runs &left, const Runs &right)
{
    const qreal rightWidth = std::min(widthOf(right), left.isEmpty() ? rect.width() : rect.width() * 0.6);
    paintLeftAligned(painter, rect.adjusted(0, 0, right.isEmpty() ? 0 : -rightWidth - 12, 0), left);
    paintLeftAligned(painter, rect.adjusted(rect.width() - rightWidth, 0, 0, 0), right);
}

void paintBox(QPainter &painter, const QRectF &rect, Token fill, Token border, qreal radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, radius > 0 || border);
    painter.setPen(border ? QPen(colour(border)) : QPen(Qt::NoPen));
    painter.setBrush(colour(fill));
    painter.drawRoundedRect(border ? rect.adjusted(0.5, 0.5, -0.5, -0.5) : rect, radius, radius);
    painter.restore();
}

QString withInvisiblesShown(QString text)
{
    constexpr char32_t controlPictures = 0x2400;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar unit = text.at(at);
        const bool isPair = unit.isHighSurrogate() && at + 1 < text.size();
        const char32_t point =
            isPair ? QChar::surrogateToUcs4(unit, text.at(at + 1)) : char32_t(unit.unicode());
        if (!isInvisible(point))
            continue;
        text[at] = point < U' ' ? QChar(controlPictures + point) : unit.isSpace() ? QChar(u'␣') : QChar(u'⍰');
        if (isPair)
            text[at + 1] = u'⍰';
    }
    return text;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text
                          : u"<p style='white-space:pre'>%1</p>"_s.arg(
                                withInvisiblesShown(abridged(text, maxRunLength)).toHtmlEscaped());
}

QString withHomeAsTilde(const QString &path)
{
    return isWithin(path, QDir::homePath()) ? u'~' + path.sliced(QDir::homePath().size()) : path;
}

QString momentText(const QDateTime &time)
{
    if (!time.isValid())
        return {};
    const bool today = time.date() == QDate::currentDate();
    return today ? QLocale().toString(time.time(), u"HH:mm")
                 : QLocale().toString(time.date(), QLocale::ShortFormat);
}

QString durationText(Milliseconds duration)
{
    if (duration < 100ms)
        return QCoreApplication::translate("Duration", "%1 ms").arg(duration.count());
    if (duration >= 2min)
        return QCoreApplication::translate("Duration", "%1 min").arg(duration / 1min);
    return QCoreApplication::translate("Duration", "%1 s")
        .arg(QLocale().toString(duration.count() / 1000.0, 'f', duration < 100s ? 1 : 0));
}

} // namespace systole
