#pragma once

#include "core/base/Result.h"
#include "core/conversation/Message.h"

#include <QSize>

namespace systole {

struct ModelImage {
    Image image;
    QSize originalSize;
    QSize size;
};

/// Decodes the whole image, since a broken one in the history would make every later request fail, and scales
/// it to what the APIs take. Fails with NotFound if the bytes are no image at all.
Result<ModelImage> imageForModel(const QByteArray &bytes);

} // namespace systole
