#pragma once

#include "core/settings/Locations.h"

#include <QProcessEnvironment>

namespace systole {

/// Returns the paths at which programs, including Systole, keep credentials and private data. The paths need
/// not exist. Tools, the sandbox and checkpoints all use this list.
QStringList secretStores(const Locations &locations);

/// Returns true if the variable looks like a token or a password.
bool isSecretVariable(const QString &name, const QString &value);

/// Returns the files, relative to the home folder, in which tools keep both credentials and settings that
/// they need, such as the address of a registry.
QStringList configFilesWithSecrets();

/// Returns the content of one of configFilesWithSecrets() without its credentials.
QByteArray configWithoutSecrets(const QString &name, const QByteArray &content);

} // namespace systole
