#pragma once

#include "ui/chat/ChatRow.h"
#include "ui/chat/RowLayout.h"
#include "ui/highlight/HighlightProtocol.h"

namespace systole {

/// Wider lines are hard to read; a wider view gets wider margins.
inline constexpr int maxChatWidth = 860;

/// Lays out `row` for a view `width` wide. `previous` decides the gap above it; `colours` are for code.
RowLayout layOutRow(const ChatRow &row, const ChatRow *previous, int width,
                    const highlighting::Colours &colours);

/// A cheap guess at what layOutRow() would give.
int estimateHeight(const ChatRow &row, int width);

} // namespace systole
