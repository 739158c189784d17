#include "ui/theme/Icon.h"

#include "core/base/Resources.h"

#include <QIconEngine>
#include <QPixmapCache>
#include <QSvgRenderer>

using namespace Qt::StringLiterals;

namespace systole {

namespace {

/// Draws an Icon on demand, so that a QIcon always has the current theme's colours.
class IconEngine : public QIconEngine
{
public:
    explicit IconEngine(const Icon &icon)
        : m_icon(icon)
    {
    }

    QIconEngine *clone() const override { return new IconEngine(m_icon); }

    QList<QSize> availableSizes(QIcon::Mode, QIcon::State) override
    {
        return {QSize(m_icon.size, m_icon.size)};
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode, QIcon::State) override
    {
        return Icon{m_icon.name, m_icon.token, std::min(size.width(), size.height())}.pixmap(1);
    }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode, QIcon::State) override
    {
        m_icon.paint(*painter, rect);
    }

private:
    Icon m_icon;
};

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

QIcon toQIcon(const Icon &icon)
{
    return QIcon(new IconEngine(icon));
}

} // namespace systole
