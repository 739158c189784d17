#pragma once

#include "core/settings/Locations.h"

#include <QProcessEnvironment>

namespace systole {

/// Returns where programs, Systole among them, keep credentials and private data, whether or not anything is
/// there. Tools, the sandbox and checkpoints all go by this list.
QStringList secretStores(const Locations &locations);

/// `environment` without tokens and passwords, but for the variables that are named in `kept`.
QProcessEnvironment withoutSecrets(QProcessEnvironment environment, const QStringList &kept,
                                   bool keepsProxies);

/// An .npmrc without its tokens. npm still needs to know the registry.
QByteArray npmrcWithoutSecrets(const QByteArray &content);

} // namespace systole
