#include "core/loop/Ending.h"

#include <QCoreApplication>

namespace systole {
namespace {

class Wording
{
    Q_DECLARE_TR_FUNCTIONS(Ending)

public:
    static QString of(End end)
    {
        switch (end) {
        case End::MaxTurns:
            return tr("The limit on turns was reached before the work was done.");
        case End::AbortedStreaming:
        case End::AbortedTools:
            return tr("Stopped.");
        case End::HookStopped:
        case End::StopHookPrevented:
            return tr("A hook ended the turn.");
        case End::TokenBudgetStop:
            return tr("The model has nothing more to add, so the rest of the token budget is not spent.");
        case End::OutputLimitExhausted:
            return tr("The model kept running into its output limit. Ask for less at a time.");
        case End::StorageFailed:
            return tr("The session cannot be saved, so the work has stopped. What was saved before is safe. "
                      "Make room on the disk, and send a message to go on.");
        default:
            return {};
        }
    }
};

} // namespace

Ending Ending::of(const ModelError &error)
{
    switch (error.kind) {
    case ModelError::Kind::PromptTooLong:
        return {.end = End::PromptTooLong, .error = error};
    case ModelError::Kind::MediaRejected:
        return {.end = End::ImageError, .error = error};
    default:
        return {.end = End::ModelFailed, .error = error};
    }
}

Ending Ending::ofOverflow(const ModelError &error, const QString &failure)
{
    const bool saysTheSame = failure.contains(ModelError{error.kind}.explanation());
    return {End::PromptTooLong, saysTheSame ? QString() : failure, error};
}

QString Ending::explanation() const
{
    return QString((error ? error->explanation() : Wording::of(end)) + u' ' + detail).trimmed();
}

} // namespace systole
