#include "core/protocol/TurnResult.h"

#include <QCoreApplication>

namespace systole {
namespace {

class Wording
{
    Q_DECLARE_TR_FUNCTIONS(TurnResult)

public:
    static QString of(EndReason end)
    {
        switch (end) {
        case EndReason::MaxTurns:
            return tr("The limit on turns was reached before the work was done.");
        case EndReason::AbortedStreaming:
        case EndReason::AbortedTools:
            return tr("Stopped.");
        case EndReason::HookStopped:
        case EndReason::StopHookPrevented:
            return tr("A hook ended the turn.");
        case EndReason::TokenBudgetStop:
            return tr("The model has nothing more to add, so the rest of the token budget is not spent.");
        case EndReason::OutputLimitExhausted:
            return tr("The model kept running into its output limit. Ask for less at a time.");
        case EndReason::StorageFailed:
            return tr("The session cannot be saved, so the work has stopped. What was saved before is safe. "
                      "Make room on the disk, and send a message to go on.");
        default:
            return {};
        }
    }
};

} // namespace

TurnResult TurnResult::of(const ModelError &error)
{
    switch (error.kind) {
    case ModelError::Kind::PromptTooLong:
        return {.end = EndReason::PromptTooLong, .error = error};
    case ModelError::Kind::MediaRejected:
        return {.end = EndReason::ImageError, .error = error};
    default:
        return {.end = EndReason::ModelFailed, .error = error};
    }
}

TurnResult TurnResult::ofOverflow(const ModelError &error, const QString &failure)
{
    const bool saysTheSame = failure.contains(ModelError{error.kind}.explanation());
    return {EndReason::PromptTooLong, saysTheSame ? QString() : failure, error};
}

QString TurnResult::explanation() const
{
    return QString((error ? error->explanation() : Wording::of(end)) + u' ' + detail).trimmed();
}

} // namespace systole
