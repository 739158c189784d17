#pragma once

#include "ui/chat/ChatRow.h"

namespace systole {

/// One occurrence of a search phrase in the chat.
struct ChatMatch {
    int row = 0;
    int earlier = 0; ///< The number of earlier matches in the same row.

    // These fields apply only to a row of tool calls.
    int call = 0;
    std::optional<qsizetype> outputOffset; ///< Empty if the match is in the call's input.

    auto operator<=>(const ChatMatch &) const = default;
};

inline constexpr qsizetype maxChatMatches = 10'000;

/// Returns the matches of `phrase` in order, ignoring case and including collapsed content. Keeps only the
/// last `maxChatMatches`. Safe to call on any thread.
QList<ChatMatch> findInChat(const QList<ChatRow> &rows, const QString &phrase);

/// Returns the offsets of the non-overlapping matches of `phrase` in `text`, ignoring case.
QList<qsizetype> offsetsOf(const QString &phrase, QStringView text);

} // namespace systole
