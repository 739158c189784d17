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

ContextUse ContextUse::of(const Projection &projection, const ContextLimits &limits, bool autoCompact)
{
    const auto tokensBy = [&projection](Author author) {
        QList<MessagePtr> messages = projection.messages();
        messages.removeIf([author](const MessagePtr &message) {
            return (message->attachment.isEmpty() ? message->author : Author::User) != author;
        });
        return projection.tokensOf(messages);
    };
    const Prefix &prefix = projection.prefix();
    return {.parts = {{Names::tr("System prompt and instructions"),
                       projection.scaled(estimateTokens(Prefix{prefix.system}))},
                      {Names::tr("Tool descriptions"),
                       projection.scaled(estimateTokens(Prefix{{}, prefix.tools}))},
                      {Names::tr("Your messages"), tokensBy(Author::User)},
                      {Names::tr("The model's messages"), tokensBy(Author::Model)},
                      {Names::tr("Tool results"), tokensBy(Author::Tool)},
                      {Names::tr("Summaries and notes"), tokensBy(Author::Systole)}},
            .total = projection.tokens(),
            .window = limits.window,
            .thresholds = {{Names::tr("Old results are cleared from"), limits.pressure},
                           autoCompact ? Part{Names::tr("Compaction starts at"), limits.autocompact}
                                       : Part{Names::tr("Work stops at"), limits.blocking}}};
}

} // namespace systole
