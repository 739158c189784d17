#pragma once

#include "core/model/ModelList.h"

namespace systole {

struct ProbedModel {
    ServedModel model;
    bool isSettled = true; ///< If false, the server may report more details when it is queried again.
};

/// Queries the endpoints of Ollama, llama.cpp and LM Studio for a model's context window. Ollama reports the
/// size only for a loaded model, and `mayLoad` allows the probe to load the model.
/// If `context` is destroyed first, no result is delivered.
QFuture<ProbedModel> probeWindow(ProviderConnection &connection, const Provider &provider,
                                 const ServedModel &model, bool mayLoad, QObject *context);

} // namespace systole
