#pragma once

#include "ui/chat/ChatRow.h"
#include "ui/chat/RowLayout.h"
#include "ui/highlight/HighlightProtocol.h"

namespace systole {

/// The widest that the chat's content gets. Longer lines are hard to read, so a wider view gets wider
/// margins.
inline constexpr int maxChatWidth = 860;

/// Lays out `row` for a view that is `width` pixels wide. `previous` determines the gap above the row, and
/// `colours` holds the syntax colours of a code row.
RowLayout layOutRow(const ChatRow &row, const ChatRow *previous, int width,
                    const highlighting::Colours &colours);

/// Returns a cheap estimate of the height that layOutRow() would give the row.
int estimateHeight(const ChatRow &row, int width);

} // namespace systole
