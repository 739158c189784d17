#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Runs ripgrep on `context.path`, then calls `present` on the thread pool to build the result. Hidden files
/// are searched; ignored files and .git are not. Every file name in the output is absolute and ends in NUL.
QFuture<ToolOutput> runRipgrep(const ReadOnlyContext &context, const QStringList &arguments,
                               const std::function<ToolOutput(const QByteArray &output)> &present);

/// Lists the files that a search of `context.path` would read, relative to that folder. The list is empty if
/// ripgrep fails.
QFuture<QStringList> listFiles(const ReadOnlyContext &context);

/// Splits ripgrep output that consists only of file names into paths.
QStringList pathsIn(const QByteArray &listing);

/// Makes a path from ripgrep's output relative to the folder that was searched.
QString relativeToSearch(const QString &path, const ReadOnlyContext &context);

/// Parses a glob pattern. If the pattern is invalid, the error message is worded for the model.
Result<GlobPattern> parseGlob(const QString &pattern);

/// Sorts `paths`, the most recently changed first.
void sortNewestFirst(QStringList &paths, const WorkspaceView &workspace);

} // namespace systole
