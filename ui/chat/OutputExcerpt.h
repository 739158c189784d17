#pragma once

#include "ui/chat/ChatRow.h"

namespace systole {

/// The few lines of a call's output that its row shows: the end of a command's, the start of any other, or
/// those around the place that is wanted.
struct OutputExcerpt {
    QString text;
    bool isPartial = false;
    qsizetype wantedOffset = 0; ///< In `text`.

    static OutputExcerpt of(const ToolsRow::Call &call);
};

} // namespace systole
