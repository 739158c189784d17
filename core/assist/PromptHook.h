#pragma once

#include "core/context/SideRequest.h"
#include "core/settings/HookSettings.h"

namespace systole {

/// Has a model judge a hook's `input` by the hook's prompt, and returns its answer. The model is the one that
/// the hook names, or else the provider's small model, or else `sessionModel`.
QFuture<Result<QString>> askPromptHook(const HookSettings &hook, const QByteArray &input,
                                       const ModelInfo &sessionModel, const SideRequest::Parts &parts,
                                       const std::stop_token &stop, QObject *owner);

} // namespace systole
