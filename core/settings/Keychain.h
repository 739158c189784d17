#pragma once

#include "core/base/Result.h"
#include "core/protocol/Provider.h"

#include <QFuture>

/// Stores API keys and sign-ins in the system keychain. Call these functions from the main thread.
namespace systole::keychain {

/// Returns the name of a provider's key. It includes the URL origin that the key was entered for, so the key
/// is never sent elsewhere.
QString entryName(const Provider &provider);

/// Fails with NotFound if nothing is stored, and with Unavailable if there is no keychain.
QFuture<Result<QString>> read(const QString &name);
QFuture<Result<void>> write(const QString &name, const QString &secret);
void remove(const QString &name);

} // namespace systole::keychain
