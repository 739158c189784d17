#include "core/loop/Ending.h"

#include <QCoreApplication>

namespace systole {

Ending Ending::of(const ModelError &error)
{
    switch (error.kind) {
    case ModelError::Kind::PromptTooLong:
        return {End::PromptTooLong, error};
    case ModelError::Kind::MediaRejected:
        return {End::ImageError, error};
    default:
        return {End::ModelFailed, error};
    }
}

QString Ending::explanation() const
{
    if (error)
        return error->explanation();
    switch (end) {
    case End::MaxTurns:
        return QCoreApplication::translate("Ending",
                                           "The limit on turns was reached before the work was done.");
    case End::AbortedStreaming:
    case End::AbortedTools:
        return QCoreApplication::translate("Ending", "Stopped.");
    case End::OutputLimitExhausted:
        return QCoreApplication::translate(
            "Ending", "The model kept running into its output limit. Ask for less at a time.");
    default:
        return {};
    }
}

} // namespace systole
