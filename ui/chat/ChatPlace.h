#pragma once

#include <QString>

namespace systole {

/// A scroll position in the chat. It is measured from a prompt, because notices are not stored, and so the
/// rows' numbers differ once the session is reopened.
struct ChatPlace {
    QString messageId; ///< Empty at the end of the chat.
    int rowsBelow = 0;
    int offset = 0; ///< In pixels, from the top of that row.

    bool operator==(const ChatPlace &) const = default;
};

} // namespace systole
