#pragma once

#include <QStringList>

namespace systole {

/// The paths that hold the letters of `query` in order, in any case, the best first. A match in the file's
/// name beats one in its folders, letters side by side beat scattered ones, and a short path beats a long
/// one.
QStringList bestMatches(const QStringList &paths, const QString &query, qsizetype limit);

} // namespace systole
