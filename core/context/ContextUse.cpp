#include "core/context/ContextUse.h"

#include "core/conversation/TokenEstimate.h"

#include <QCoreApplication>

namespace systole {
namespace {

class Names
{
    Q_DECLARE_TR_FUNCTIONS(ContextUse)
};

} // namespace

ContextMeasured measureContext(const Projection &projection, const ModelInfo &model)
{
    const int window = projection.windowOf(model.fullName(), model.contextWindow);
    return {projection.tokens(), window, model.windowIsGuessed && window == model.contextWindow};
}

ContextUse contextUseOf(const Projection &projection, const ContextLimits &limits, bool autoCompact)
{
    const auto tokensBy = [&projection](Author author) {
        QList<MessagePtr> messages = projection.messages();
        messages.removeIf([author](const MessagePtr &message) {
            return (message->attachment.isEmpty() ? message->author : Author::User) != author;
        });
        return projection.tokensOf(messages);
    };
    const PromptPrefix &prefix = projection.prefix();
    return {.parts = {{Names::tr("System prompt and instructions"),
                       projection.scaled(estimateTokens(PromptPrefix{prefix.system}))},
                      {Names::tr("Tool descriptions"),
                       projection.scaled(estimateTokens(PromptPrefix{{}, prefix.tools}))},
                      {Names::tr("Your messages"), tokensBy(Author::User)},
                      {Names::tr("The model's messages"), tokensBy(Author::Model)},
                      {Names::tr("Tool results"), tokensBy(Author::Tool)},
                      {Names::tr("Summaries and notes"), tokensBy(Author::Systole)}},
            .total = projection.tokens(),
            .window = limits.window,
            .thresholds = {{Names::tr("Old results are cleared from"), limits.pressure},
                           autoCompact
                               ? ContextUse::Part{Names::tr("Compaction starts at"), limits.autocompact}
                               : ContextUse::Part{Names::tr("Work stops at"), limits.blocking}}};
}

} // namespace systole
