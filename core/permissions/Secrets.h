#pragma once

#include "core/settings/Locations.h"

#include <QProcessEnvironment>

namespace systole {

/// Where programs keep credentials, whether or not anything is there.
QStringList credentialStores(const Locations &locations);

/// `environment` without tokens and passwords, but for the variables that are named in `kept`.
QProcessEnvironment withoutSecrets(QProcessEnvironment environment, const QStringList &kept,
                                   bool keepsProxies);

/// An .npmrc without its tokens. npm still needs to know the registry.
QByteArray npmrcWithoutSecrets(const QByteArray &content);

} // namespace systole
