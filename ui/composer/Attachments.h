#pragma once

#include "core/base/Result.h"
#include "core/conversation/Prompt.h"

class QImage;

namespace systole {

// These read, decode and scale, so use them on a pool. A failure names the file and the cause.

Result<Attachment> attachFile(const QString &path);
Result<Attachment> attachBytes(const QString &name, const QByteArray &bytes);
Result<Attachment> attachImage(const QString &name, const QImage &image);
Result<Attachment> attachText(const QString &name, const QString &text);

} // namespace systole
