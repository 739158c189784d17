#pragma once

#include "core/base/Result.h"

#include <QStringList>

#include <optional>

namespace systole {

/// One file's part in an apply, with all that is needed to take it back.
struct FileWrite {
    enum class Progress { NotStarted, Torn, Done, ChangedByOthers };

    QString path;
    std::optional<QByteArray> before;
    QByteArray after;
    QStringList newFolders; ///< Outermost first.

    /// Writes into the existing file and syncs it. A rename would lose hard links, owner and attributes.
    Result<void> perform() const;
    Result<void> undo() const;

    /// How far the write got, judged by what is on disk.
    Progress progress() const;
};

} // namespace systole
