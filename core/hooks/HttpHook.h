#pragma once

#include "core/platform/RunProcess.h"
#include "core/settings/HookSettings.h"

class QNetworkAccessManager;

namespace systole {

/// Posts `input` to the hook's address. The body of a successful response stands for a command's output.
/// `variables` fills in the variables that the hook's headers may name.
QFuture<Result<ProcessOutput>> runHttpHook(const HookSettings &hook, const QByteArray &input,
                                           const QProcessEnvironment &variables,
                                           QNetworkAccessManager &network, const std::stop_token &stop);

} // namespace systole
