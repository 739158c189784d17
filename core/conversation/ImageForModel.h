#pragma once

#include "core/base/Result.h"
#include "core/conversation/Message.h"

#include <QSize>

class QImage;

namespace systole {

struct ModelImage {
    Image image;
    QSize originalSize;
    QSize size;
};

/// Decodes an image and scales it to the size that the APIs accept. The whole image is decoded, because a
/// broken image in the history would make every later request fail. Fails with NotFound if the bytes are not
/// a PNG, JPEG, GIF or WebP image.
Result<ModelImage> imageForModel(const QByteArray &bytes);

/// Scales and encodes `image`. Uses PNG if `lossless` is set and the PNG is small enough, and JPEG otherwise.
ModelImage imageForModel(QImage image, bool lossless);

} // namespace systole
