#include "ui/review/ImageComparison.h"

#include "core/base/Async.h"
#include "ui/widgets/TextSpan.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>
#include <QPainter>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int imageHeight = 240;
constexpr QSize maxDecodedSize(1600, 2 * imageHeight);

/// Shows where an image is transparent.
QBrush checkerboard()
{
    QImage tile(16, 16, QImage::Format_RGB32);
    tile.fill(colour(&Theme::raised));
    QPainter painter(&tile);
    painter.fillRect(0, 0, 8, 8, colour(&Theme::control));
    painter.fillRect(8, 8, 8, 8, colour(&Theme::control));
    painter.end();
    return tile;
}

} // namespace

ImageComparison::ImageComparison(const FileChange &change, QWidget *parent)
    : QWidget(parent)
    , m_change(change)
{
    setAccessibleName(tr("Image before and after"));
}

bool ImageComparison::canShow(const FileChange &change)
{
    static const QStringList suffixes = u"png jpg jpeg gif bmp ico webp"_s.split(u' ');
    return change.hunks() == QList{Hunk()} && change.before().bytes != change.after().bytes
        && suffixes.contains(QFileInfo(change.path()).suffix().toLower());
}

QSize ImageComparison::sizeHint() const
{
    return {0, imageHeight + lineHeight + 4};
}

ImageComparison::Picture ImageComparison::decode(const FileState &state, const QString &title)
{
    if (!state.exists())
        return {{}, tr("%1: no file").arg(title)};
    QBuffer buffer;
    buffer.setData(state.bytes);
    QImageReader reader(&buffer);
    const QImage image = reader.read();
    if (image.isNull())
        return {{}, tr("%1: cannot be shown (%2)").arg(title, reader.errorString())};
    const bool isLarge = image.width() > maxDecodedSize.width() || image.height() > maxDecodedSize.height();
    return {isLarge ? image.scaled(maxDecodedSize, Qt::KeepAspectRatio, Qt::SmoothTransformation) : image,
            u"%1: %2 × %3"_s.arg(title).arg(image.width()).arg(image.height())};
}

void ImageComparison::paintEvent(QPaintEvent *)
{
    if (!std::exchange(m_isRequested, true)) {
        const auto decodeBoth = [change = m_change] {
            return QList{decode(change.before(), tr("Before")), decode(change.after(), tr("After"))};
        };
        whenFinished(QtConcurrent::run(decodeBoth), this, [this](const QList<Picture> &pictures) {
            m_pictures = pictures;
            setAccessibleDescription(pictures.first().caption + u", "_s + pictures.last().caption);
            update();
        });
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (int side = 0; side < m_pictures.size(); ++side) {
        const auto &[image, caption] = m_pictures.at(side);
        const QRect area(side * width() / 2, lineHeight + 4, width() / 2 - 16, imageHeight);
        paintSpans(painter, QRect(area.left(), 0, area.width(), lineHeight),
                   {{caption, uiFont(12), side == 0 ? &Theme::red : &Theme::green}});
        if (image.isNull())
            continue;
        const QRect target(area.topLeft(),
                           image.size().scaled(image.size().boundedTo(area.size()), Qt::KeepAspectRatio));
        painter.fillRect(target, checkerboard());
        painter.drawImage(target, image);
    }
}

} // namespace systole
