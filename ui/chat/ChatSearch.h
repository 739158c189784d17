#pragma once

#include "ui/chat/ChatRow.h"

namespace systole {

struct ChatMatch {
    int row = 0;
    int earlier = 0; ///< How many matches come before it in the same row.

    // For a row of tool calls:
    int call = 0;
    std::optional<qsizetype> outputOffset; ///< Nothing if it is in the call's input.

    auto operator<=>(const ChatMatch &) const = default;
};

inline constexpr qsizetype maxChatMatches = 10'000;

/// Every place that holds `phrase`, in any case, folded or not; in order, and the latest if there are too
/// many. Safe on any thread.
QList<ChatMatch> findInChat(const QList<ChatRow> &rows, const QString &phrase);

/// Where `phrase` starts in `text`, in any case, without overlaps.
QList<qsizetype> offsetsOf(const QString &phrase, QStringView text);

} // namespace systole
