#pragma once

#include "core/base/Result.h"
#include "core/platform/FileSignature.h"

#include <QStringList>

#include <functional>
#include <optional>

namespace systole {

// These functions query the files that git tracks in the repository that contains a folder. All of them
// block.

/// A test of absolute paths. Its results are remembered, so tests with equal keys must agree.
struct PathTest {
    QString key;
    std::function<bool(const QString &path)> passes;
};

/// Returns true if git tracks a file at or below `path`. Returns false if git fails.
bool isTracked(const QString &path);

/// Returns true if `test` holds for any file in the index or in HEAD. Also returns true if git fails.
bool gitTracksAny(const QString &folder, const PathTest &test);

/// Returns true if every file at or below `path` is tracked and unchanged since git checked it out.
bool isAsCheckedOut(const QString &path);

/// Returns the tracked files in `folder` that match an ignore pattern.
QStringList trackedDespiteIgnoreRules(const QString &folder);

/// Returns true if an ignore pattern matches `folder` or a folder above it, whether or not it has tracked
/// files.
bool liesUnderIgnoreRule(const QString &folder);

/// Returns the id of the commit that is checked out, or an empty string.
QString headCommit(const QString &folder);

/// Returns the absolute paths of the files that differ between `commit` and HEAD.
Result<QStringList> filesChangedSince(const QString &folder, const QString &commit);

struct IndexCopy {
    QString path;
    /// The index and the names that the copy was made from. The copy is made again only if they change.
    std::optional<std::pair<FileSignature, QByteArray>> source;
};

/// Copies the index to `copy`, marks the files that pass `test` as assume-unchanged in the copy, and returns
/// the path of the original index. Returns nullopt if no file passes `test`, or on failure.
std::optional<QString> copyIndexSkipping(const QString &folder, const PathTest &test, IndexCopy &copy);

} // namespace systole
