#include "ui/theme/IconEngine.h"

#include <QIconEngine>

namespace systole {
namespace {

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

QIcon toQIcon(const Icon &icon)
{
    return QIcon(new IconEngine(icon));
}

} // namespace systole
