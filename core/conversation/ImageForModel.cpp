#include "core/conversation/ImageForModel.h"

#include <QBuffer>
#include <QImageReader>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxSide = 2000;
constexpr qsizetype maxImageBytes = 3 << 20;
constexpr int jpegQuality = 85;

Image encoded(const QImage &image, const char *format, int quality = -1)
{
    QBuffer buffer;
    image.save(&buffer, format, quality);
    return {u"image/"_s + QLatin1StringView(format), buffer.data()};
}

} // namespace

Result<ModelImage> imageForModel(const QByteArray &bytes)
{
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const QByteArray format = reader.format();
    if (!QByteArrayList{"png", "jpeg", "gif", "webp"}.contains(format))
        return fail(ErrorKind::NotFound, u"It is not a PNG, JPEG, GIF or WebP image."_s);

    const QImage image = reader.read();
    if (image.isNull())
        return fail(ErrorKind::InvalidInput,
                    u"The image is damaged or too large (%1)."_s.arg(reader.errorString()));
    return imageForModel(image, format != "jpeg");
}

ModelImage imageForModel(QImage image, bool lossless)
{
    const QSize originalSize = image.size();
    if (std::max(image.width(), image.height()) > maxSide)
        image = image.scaled(originalSize.scaled(maxSide, maxSide, Qt::KeepAspectRatio).expandedTo({1, 1}),
                             Qt::IgnoreAspectRatio, Qt::SmoothTransformation);

    // Re-encoding also repairs defects that Qt tolerates but a server may not, and strips location data.
    Image result = lossless ? encoded(image, "png") : Image();
    if (result.data.isEmpty() || result.data.size() > maxImageBytes)
        result = encoded(image, "jpeg", jpegQuality);
    return {result, originalSize, image.size()};
}

} // namespace systole
