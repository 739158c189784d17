#pragma once

#include "core/base/Result.h"
#include "core/conversation/Prompt.h"

class QImage;

namespace systole {

// These functions read, decode and scale, so call them on a thread pool. An error names the file and the
// cause.

Result<Attachment> attachFile(const QString &path);
Result<Attachment> attachBytes(const QString &name, const QByteArray &bytes);
Result<Attachment> attachImage(const QString &name, const QImage &image);
Result<Attachment> attachText(const QString &name, const QString &text);

} // namespace systole
