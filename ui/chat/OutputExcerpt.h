#pragma once

#include "ui/chat/ChatRow.h"

namespace systole {

/// The few lines of a call's output that the chat shows: the lines around ToolsRow::Call::wanted if that is
/// set, or else the end of a command's output or the start of any other output.
struct OutputExcerpt {
    QString text;
    bool isPartial = false; ///< True if `text` leaves out some of the output.
    qsizetype wantedOffset = 0; ///< The position in `text` that corresponds to ToolsRow::Call::wanted.

    static OutputExcerpt of(const ToolsRow::Call &call);
};

} // namespace systole
