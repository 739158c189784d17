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

/// Decodes the whole image, since a broken one in the history would make every later request fail, and scales
/// it to what the APIs take. Fails with NotFound if the bytes are no image at all.
Result<ModelImage> imageForModel(const QByteArray &bytes);

/// It becomes a JPEG unless it is to stay `lossless` and is small enough that way.
ModelImage imageForModel(QImage image, bool lossless);

} // namespace systole
