#pragma once

#include "core/base/Result.h"
#include "core/protocol/Diagnosis.h"
#include "core/protocol/KeySource.h"

namespace systole {

/// Describes how requests would reach `provider`, without sending one. `stored` is the keychain's answer for
/// the provider, and `helperFailure` is KeyStore::helperFailure().
Diagnoses checkProvider(const Provider &provider, const Result<QString> &stored, KeySource source,
                        const QString &helperFailure);

} // namespace systole
