#pragma once

#include "core/base/Result.h"

#include <QStringList>

#include <functional>
#include <optional>

namespace systole {

// Questions about the files that git tracks in the repository around a folder. Each of them blocks.

using PathTest = std::function<bool(const QString &absolutePath)>;

/// Whether git is known to track a file at or below `path`.
bool isTracked(const QString &path);

/// Whether `test` holds for any file in the index or in HEAD. True if git cannot tell.
bool gitTracksAny(const QString &folder, const PathTest &test);

/// Whether all that is at or below `path` is tracked, and is just as git checked it out.
bool isAsCheckedOut(const QString &path);

/// Returns the tracked files in `folder` that an ignore pattern names.
QStringList trackedDespiteIgnoreRules(const QString &folder);

/// Returns the id of the commit that is checked out, or an empty string.
QString headCommit(const QString &folder);

/// Returns the files that differ between `commit` and HEAD.
Result<QStringList> filesChangedSince(const QString &folder, const QString &commit);

/// If `test` holds for any file in the index, writes a copy of the index to `copy` in which git takes those
/// files for unchanged, and returns the path of the original.
std::optional<QString> copyIndexSkipping(const QString &folder, const PathTest &test, const QString &copy);

} // namespace systole
