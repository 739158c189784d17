#pragma once

#include "core/permissions/Policy.h"
#include "core/protocol/Approval.h"

namespace systole {

// These functions write changes for a model to read. Each line that the new file has carries its number.

/// Formats the `hunks` of `change` under the heading `name`.
QString numberedDiff(const QString &name, const FileChange &change, const QList<Hunk> &hunks);

/// Formats `changes` in about `maxLength` characters. A file that does not fit is only named, and so is a
/// file that the model may not read unasked.
QString numberedDiff(const ChangeSet &changes, const QList<Rename> &renames, const Policy &policy,
                     qsizetype maxLength);

} // namespace systole
