#pragma once

#include "core/base/Result.h"

#include <QStringList>

namespace systole {

/// Returns the file that the model's answer refers to as `named`: the file at that path in the project, or
/// else the only entry of `projectFiles` that ends in that path. Fails for a file outside the project. Reads
/// the disk.
Result<QString> findNamedFile(const QString &named, const QString &root, const QStringList &projectFiles);

} // namespace systole
