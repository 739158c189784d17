#pragma once

#include "core/base/Result.h"

#include <QStringList>

namespace systole {

/// The file that an answer means by `named`: one at that path in the project, or else the only one among
/// `projectFiles` that ends so. Never one outside the project. Reads the disk.
Result<QString> findNamedFile(const QString &named, const QString &root, const QStringList &projectFiles);

} // namespace systole
