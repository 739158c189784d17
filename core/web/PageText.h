#pragma once

#include "core/base/Result.h"

#include <QUrl>

namespace systole {

/// What a download says, for a model: HTML as Markdown, and other text as it is. Fails for anything else.
Result<QString> pageText(const QByteArray &bytes, const QString &contentType, const QUrl &url);

} // namespace systole
