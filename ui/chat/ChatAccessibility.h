#pragma once

#include <QString>

namespace systole {

class ChatView;

/// Presents every ChatView to assistive technology as a list with an item for each row.
void installChatAccessibility();

/// Has a screen reader speak a finished message.
void announce(ChatView *view, const QString &text);
void announceFocus(ChatView *view, int row);

} // namespace systole
