#pragma once

#include "core/base/Result.h"
#include "core/protocol/Provider.h"

#include <QFuture>

/// Stores API keys in the system keychain. Each key is stored under the provider and URL origin that it was
/// entered for, so it is never sent elsewhere. Call these functions from the main thread.
namespace systole::keychain {

QString entryName(const Provider &provider);

/// Fails with NotFound if no key is stored, and with Unavailable if there is no keychain.
QFuture<Result<QString>> read(const Provider &provider);
QFuture<Result<void>> write(const Provider &provider, const QString &key);
void remove(const Provider &provider);

} // namespace systole::keychain
