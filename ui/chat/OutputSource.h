#pragma once

#include <QString>

namespace systole {

/// A call's or a background job's output, as the bottom panel is asked to show it.
struct OutputSource {
    QString command;
    QString outputId; ///< Names the whole output. Empty if `text` is all there is.
    QString text; ///< Shown if the whole output is not stored.
    QString callId;

    QString key() const { return outputId.isEmpty() ? callId : outputId; }
};

} // namespace systole
