#pragma once

#include "core/settings/ModelCatalogue.h"
#include "core/transcript/Projection.h"

namespace systole {

/// Holds all thresholds of the context layers, in tokens. The reserves shrink for a small context window.
struct ContextLimits {
    qint64 window = 0;
    qint64 pressure = 0; ///< Above this size, old steps are dropped, cleared or collapsed.
    qint64 autocompact = 0; ///< Above this size, the conversation is compacted.
    qint64 blocking = 0; ///< Above this size, the work stops if no layer can free more.

    /// The least that a boundary must free under pressure, since each boundary invalidates the prompt cache.
    qint64 minimumGain = 0;
    // The tail is the newest messages, which a compaction from the session memory keeps verbatim.
    qint64 shortestTail = 0;
    qint64 longestTail = 0;
    qint64 userMessages = 0; ///< The share of the user's messages that a compaction keeps verbatim.
    qint64 memoryInterval = 0; ///< The growth after which the session memory is updated.
    qint64 oneResult = 0; ///< The most that one tool result may take.
    qint64 resultsOfOneResponse = 0;
    qint64 laterInstructions = 0; ///< The room for instructions that are not in the system prompt.
    qint64 skillList = 0; ///< The room for the list of skills, and for the list of kinds of subagent.

    static constexpr ContextLimits of(qint64 window, qint64 maxOutput)
    {
        const qint64 forOutput = std::min({maxOutput, qint64(20'000), window / 8});
        return {.window = window,
                .pressure = window / 2,
                .autocompact = window - forOutput - std::min<qint64>(13'000, window / 12),
                .blocking = window - forOutput - std::min<qint64>(3000, window / 50),
                .minimumGain = window / 8,
                .shortestTail = std::min<qint64>(10'000, window / 16),
                .longestTail = std::min<qint64>(40'000, window / 5),
                .userMessages = window / 5,
                .memoryInterval = window / 4,
                .oneResult = std::min<qint64>(30'000, window / 6),
                .resultsOfOneResponse = window / 4,
                .laterInstructions = window / 12,
                .skillList = std::min<qint64>(8000, window / 25)};
    }
};

/// Returns the limits for the model's context window, or for a smaller size that its server has reported.
inline ContextLimits limitsFor(const ModelInfo &model, const Projection &projection)
{
    return ContextLimits::of(projection.windowOf(model.fullName(), model.contextWindow), model.maxOutput);
}

/// Returns the record that says that a server's error gave `tokens` as the model's context window.
inline WindowLimit namedLimit(const ModelInfo &model, int tokens)
{
    return {model.id, tokens, model.contextWindow, model.provider.name};
}

} // namespace systole
