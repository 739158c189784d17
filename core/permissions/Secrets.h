#pragma once

#include "core/settings/Locations.h"

#include <QProcessEnvironment>

namespace systole {

/// Returns the paths at which programs, including Systole, keep credentials and private data. The paths need
/// not exist. Tools, the sandbox and checkpoints all use this list.
QStringList secretStores(const Locations &locations);

/// Returns `environment` without tokens and passwords. The variables named in `kept` are never removed.
/// With `keepsProxies`, neither are variables such as https_proxy, even if their URL holds a password.
QProcessEnvironment withoutSecrets(QProcessEnvironment environment, const QStringList &kept,
                                   bool keepsProxies);

/// Returns the content of an .npmrc without its tokens. The rest stays, because npm needs to know the
/// registry.
QByteArray npmrcWithoutSecrets(const QByteArray &content);

} // namespace systole
