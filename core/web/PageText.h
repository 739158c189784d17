#pragma once

#include "core/base/Result.h"

#include <QUrl>

namespace systole {

/// Converts a download to text for the model. HTML becomes Markdown, and other text stays as it is. Fails for
/// content that is not text.
Result<QString> pageText(const QByteArray &bytes, const QString &contentType, const QUrl &url);

} // namespace systole
