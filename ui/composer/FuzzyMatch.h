#pragma once

#include <QStringList>

namespace systole {

/// Returns up to `limit` paths that contain the letters of `query` in order, ignoring case, best match first.
/// Adjacent letters rank above scattered letters, a match in the file name above a match in the folders, and
/// a short path above a long path.
QStringList bestMatches(const QStringList &paths, const QString &query, qsizetype limit);

} // namespace systole
