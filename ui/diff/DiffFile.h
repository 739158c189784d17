#pragma once

#include "ui/diff/DiffRows.h"
#include "ui/diff/HunkState.h"

namespace systole {

/// Changed lines that only moved from or to another place.
struct MovedLines {
    Side side = Side::After;
    LineRange lines;
    QString note; ///< Names the other place.
};

/// One file of a diff, and how it is shown.
struct DiffFile {
    struct Rename {
        QString formerName;
        int similarity = 0; ///< In percent.
    };

    FileChange change;
    QString name; ///< The path for the file's header. A file without a name has no header.
    QString remark; ///< Says why the file starts out collapsed.
    bool isCollapsed = false;
    QList<HunkState> states; ///< Hunks without an entry are shown as accepted.
    QSet<int> hiddenHunks; ///< The hunks that a filter hides. If it hides all, the header is hidden too.
    QSet<int> openFolds;
    /// If set, all of `change` is shown as hunk 0, because a rename has one decision.
    std::optional<Rename> rename;
    bool isLeftOut = false; ///< True for the former path of a renamed file.
    QList<MovedLines> moves;

    qsizetype hunkCount() const { return rename ? 1 : change.hunks().size(); }
    bool isHidden() const
    {
        return isLeftOut || (!hiddenHunks.isEmpty() && hiddenHunks.size() == hunkCount());
    }
    QString titleOf(int hunk) const;
    QList<DiffRow> rowsIn(DiffStyle style) const;
};

} // namespace systole
