#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Runs ripgrep over the call's path, and has `present` make the result on the pool. Hidden files count;
/// ignored ones and .git do not. Every file name in the output is absolute, and ends in NUL.
QFuture<ToolOutput> runRipgrep(const ReadOnlyContext &context, const QStringList &arguments,
                               const std::function<ToolOutput(const QByteArray &output)> &present);

/// The files that a search of the folder would look at, relative to it. None if that fails.
QFuture<QStringList> listFiles(const ReadOnlyContext &context);

/// In output that is nothing but file names.
QStringList pathsIn(const QByteArray &listing);

/// One of those paths, relative to the folder that was searched.
QString relativeToSearch(const QString &path, const ReadOnlyContext &context);

/// Fails, with words for the model, if it is not valid.
Result<GlobPattern> parseGlob(const QString &pattern);

/// Sorts `paths`, the most recently changed first.
void sortNewestFirst(QStringList &paths, const WorkspaceView &workspace);

} // namespace systole
