#pragma once

#include "core/model/ModelList.h"

namespace systole {

struct ProbedModel {
    ServedModel model;
    bool isSettled = true; ///< If not, the server may tell more the next time.
};

/// Asks for a model's context window where Ollama, llama.cpp and LM Studio each tell it. Ollama knows only
/// once it has loaded the model, which `mayLoad` allows.
QFuture<ProbedModel> probeWindow(ProviderConnection &link, const Provider &provider, const ServedModel &model,
                                 bool mayLoad, QObject *context);

} // namespace systole
