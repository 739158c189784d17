#pragma once

#include "core/base/Result.h"

#include <QStringList>

namespace systole {

/// One rename of a file or a whole folder as part of Workspace::apply(). It never replaces anything.
struct FileMove {
    QString from;
    QString to;
    quint64 inode = 0; ///< Identifies what is moved, so that an undo never moves something else.
    QStringList newFolders; ///< The folders to create above `to`, outermost first.

    /// Returns true if what is to be moved is still at `from`.
    bool isPending() const;
};

/// Replaces files without reading them, so that their size does not matter.
struct FileMoves {
    QList<FileMove> removals; ///< These take the old files out of the project, to a place outside.
    QList<FileMove> additions; ///< These bring the new files into the project.
    /// A temporary folder in the project that the moves use, if any. A recovery removes it.
    QString stagingFolder;

    bool isEmpty() const { return removals.isEmpty() && additions.isEmpty(); }
};

/// Performs `moves` in order and stops at the first failure. The caller must then undo them.
Result<void> performAll(const QList<FileMove> &moves);

/// Moves back what has been moved, in reverse order. It continues after a failure, and returns the last
/// error.
Result<void> undoAll(const QList<FileMove> &moves);

} // namespace systole
