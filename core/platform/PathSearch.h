#pragma once

#include <QStringList>

#include <functional>

namespace systole {

/// Searches a folder tree for paths, without following symlinks. The latest searches are remembered and their
/// folders watched, so that repeating one costs only as much as has changed since. It blocks, and is
/// thread-safe.
struct PathSearch {
    enum class Choice {
        Take, ///< The path is a match. A folder is not entered.
        TakeAndEnter,
        Pass, ///< The path is no match. A folder is entered.
        Skip ///< The path is no match. A folder is not entered.
    };

    struct Found {
        QStringList matches;
        QStringList forbiddenFolders; ///< The folders that could not be read for lack of permission.
    };

    QString root;
    /// Identifies `choose`. Searches of one root with equal keys must make equal choices.
    QString key;
    /// Gets a folder's absolute path with a final "/", and a name in that folder. The choice must depend on
    /// nothing else.
    std::function<Choice(const QByteArray &folder, const char *name)> choose;

    Found run() const;
};

} // namespace systole
